import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadModel, readMatrix, sampleRatings } from 'lowrank';
import { assertClose, cliPath, scratchFolder, toCsv } from '../support.js';

const cwd = scratchFolder();
const write = (name, text) => writeFileSync(join(cwd, name), text);
const run = (line) =>
  spawnSync(process.execPath, [cliPath, ...line.split(' ')], { cwd, encoding: 'utf8' });

function output(line) {
  const { status, stdout, stderr } = run(line);
  assert.equal(status, 0, stderr);
  return stdout;
}

write('terms.csv', 'document,goal,match,vote,law\na,6,3,0,0\nb,4,2,0,0\nc,0,0,1,2\nd,2,1,2,4\n');

test("nmf prints each topic's top terms, and projects onto a saved h", async () => {
  assert.match(
    output('nmf terms.csv --factors 2 --count 2 --out-w w.csv --out-h h.csv'),
    /0 +goal · match\n1 +law · vote/,
  );
  const { w } = JSON.parse(output('nmf terms.csv --h h.csv --json'));
  const saved = await readMatrix(join(cwd, 'w.csv'));
  assert.deepEqual(saved.rowNames, ['a', 'b', 'c', 'd']);
  for (const [index, value] of w.data.entries()) assertClose(value, saved.data[index], 1e-3);
  write('negative.csv', 'x,y\n1,2\n3,-4\n');
  assert.match(run('nmf negative.csv').stderr, /row 1, column 1 \("y"\)/);
  assert.equal(run('nmf terms.csv --out-w terms.csv').status, 2);
});

test('a saved h is read back whatever its columns are called, and is never overwritten', () => {
  for (const header of ['101,205,307,409', '@goal,+1,=vote,law']) {
    write('named.csv', `name,${header}\na,6,3,0,0\nb,4,2,0,0\nc,0,0,1,2\nd,2,1,2,4\n`);
    const { h } = JSON.parse(output('nmf named.csv --factors 2 --out-h held.csv --json'));
    assert.deepEqual(JSON.parse(output('nmf named.csv --h held.csv --json')).h, h);
  }
  assert.equal(run('nmf named.csv --h held.csv --out-w held.csv').status, 2);
});

test('svd prints the singular values', () => {
  write('diagonal.mtx', '%%MatrixMarket matrix coordinate real general\n3 2 2\n1 1 3\n2 2 4\n');
  assert.match(output('svd diagonal.mtx'), /0 +4\.0000\n1 +3\.0000/);
  assertClose(JSON.parse(output('svd diagonal.mtx --energy 0.5 --json')).energy, 16 / 25, 1e-6);
});

test('aspects are listed, named and saved', async () => {
  write('orders.csv', 'user,item\na,milk\na,cheese\nb,milk\nb,cheese\nc,beer\nc,cola\n');
  output('train orders.csv --algorithm nmf --factors 2 --out shop.lowrank');
  output('aspects shop.lowrank --label 0=Dairy --label 1=Drinks --out shop.lowrank');
  assert.match(output('aspects shop.lowrank'), /Drinks +0\.\d+ +(beer · cola|cola · beer)/);
  assert.match(output('aspects shop.lowrank --clusters users --csv'), /^c,1,Drinks$/m);
  assert.match(output('explain shop.lowrank --history milk --item cheese'), /aspect 0 +Dairy/);
});

test('attributes give names and cold items, and predict gives an interval', async () => {
  const sample = await sampleRatings({ users: 100, items: 24 });
  write('ratings.csv', toCsv(sample));
  const films = [...new Set([...sample].map(({ item }) => item)), 'new (Horror)'];
  const table = `id,title,genre\n${films.map((id, index) => `"${id}",Film ${index},${id.match(/\(([^(]+)\)$/)[1]}`).join('\n')}`;
  write('films.csv', table);
  assert.match(
    run('train ratings.csv --item-attributes films.csv --out films.lowrank').stderr,
    /Only in the table of attributes: 1 item/,
  );
  assert.match(
    output('recommend films.lowrank --user user-1 --count 99'),
    /new \(Horror\) +Film 24/,
  );
  const model = await loadModel(join(cwd, 'films.lowrank'));
  assert.deepEqual(
    JSON.parse(output('predict films.lowrank --user user-1 --item x --interval 0.8 --json')),
    model.predict('user-1', 'x', { interval: 0.8 }),
  );
  assert.deepEqual(
    JSON.parse(output('recommend films.lowrank --rank-by rating --json')),
    model.recommend(null, { rankBy: 'rating' }),
  );
  assert.equal(run('train ratings.csv --item-attributes films.csv --out films.csv').status, 2);
  assert.equal(readFileSync(join(cwd, 'films.csv'), 'utf8'), table);
});
