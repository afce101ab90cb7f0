import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { sampleRatings, train } from 'lowrank';
import { optionsPage } from '../../bindings/toolchain/options-page.ts';
import { assertClose, cliPath, root, runModule, scratchFolder, toCsv } from '../support.js';

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const ratings = toCsv(await sampleRatings());

function blocksOf(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    (match) => match[1],
  );
}

/** A user's project: the package, its command, and the files that the docs speak of. */
function project() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules', 'lowrank'));
  symlinkSync(cliPath, join(folder, 'lowrank'));
  writeFileSync(join(folder, 'ratings.csv'), ratings);
  const liked = ratings.replace('rating', 'quantity').replaceAll(/^.*,[123]\n/gm, '');
  writeFileSync(join(folder, 'orders.csv'), liked.replaceAll(/,\d$/gm, ',1'));
  return folder;
}

for (const page of pages) {
  const text = readFileSync(join(root, page), 'utf8');

  test(`${page}: the examples run, and the links lead somewhere`, () => {
    const cwd = project();
    const commands = blocksOf(text, 'sh').flatMap((block) => block.split('\n'));
    // `ui` never ends, and has tests of its own.
    for (const command of commands.filter(
      (line) => /\blowrank (?!ui)/.test(line) && !line.startsWith('npm'),
    )) {
      const env = { ...process.env, PATH: `${cwd}:${process.env.PATH}` };
      const { status, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
      assert.equal(status, 0, `${command}\n${stderr}`);
    }
    for (const block of blocksOf(text, 'js')) runModule(block, { cwd });
    for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(join(root, dirname(page), target)), target);
    }
  });
}

const python = process.env.LOWRANK_PYTHON;

test("the Python example gives the model's own answer", { skip: !python }, async () => {
  const cwd = scratchFolder();
  const model = await train(await sampleRatings(), { iterations: 5 });
  writeFileSync(join(cwd, 'model.lowrank'), model.toBytes());
  const [code] = blocksOf(readFileSync(join(root, 'docs/model-file.md'), 'utf8'), 'python');
  const { stdout, stderr } = spawnSync(python, ['-c', code], { cwd, encoding: 'utf8' });
  const [{ item, score }] = model.recommend(model.users[0], { includeSeen: true });
  assert.ok(stdout.startsWith(item), stdout + stderr);
  assertClose(Number(stdout.slice(item.length)), score, 1e-5);
});

test('docs/options.md is what `npm run docs` writes', async () => {
  assert.equal(readFileSync(join(root, 'docs/options.md'), 'utf8'), await optionsPage());
});
