import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { readRatings } from 'lowrank';
import { distFolder } from '../../bindings/toolchain/paths.ts';
import { scratch } from './datasets.ts';
import { fileOf, type Shape } from './shapes.ts';
import { type Samples, stopwatch } from './workloads.ts';

function lowrank(...words: string[]): void {
  const { status, stderr } = spawnSync(process.execPath, [join(distFolder, 'cli.js'), ...words], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
}

/** Each from the start of its process to the end. The page's benchmark starts `ui`. */
export async function timeCommands(shape: Shape): Promise<Samples> {
  const [file, matrix] = [fileOf(shape), fileOf(shape, 'mtx')];
  const [{ user, item }] = await readRatings(file);
  const [model, parts, out] = ['model', 'parts', 'out'].map((name) => join(scratch, name));
  const cheap = ['--algorithm', shape.events ? 'popularity' : 'baseline'];
  const factors = shape.factors ? ['--factors', `${shape.factors}`] : [];
  const rank = ['--factors', `${Math.min(shape.factors ?? 10, 50)}`];
  lowrank('train', file, '--algorithm', 'nmf', '--iterations', '1', ...rank, '--out', parts);
  const commands = {
    '`inspect`': ['inspect', file],
    '`train`': ['train', file, '--out', model, ...factors],
    '`recommend`': ['recommend', model, '--user', user],
    '`recommend --all`': ['recommend', model, '--all', '--csv'],
    '`predict`': ['predict', model, '--user', user, '--item', item],
    '`similar`': ['similar', model, '--item', item],
    '`explain`': ['explain', model, '--user', user, '--item', item],
    '`aspects`': ['aspects', parts],
    '`export`': ['export', model, '--out', out],
    '`import`, 8 factors': ['import', fileOf(shape, 'libmf'), '--out', out],
    '`evaluate`, biases': ['evaluate', file, ...cheap],
    '`tune`, biases': ['tune', file, ...cheap],
    '`svd`': ['svd', matrix, ...rank],
    '`nmf`, 10 iterations': ['nmf', matrix, ...rank, '--iterations', '10'],
  };
  const { samples, time } = stopwatch();
  for (const [name, words] of Object.entries(commands))
    await time(`CLI: ${name}`, () => lowrank(...words));
  return samples;
}
