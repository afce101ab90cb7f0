import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import fc from 'fast-check';
import { shellWord } from '../../bindings/display/flags.ts';
import { withRole } from '../../web/data/column-roles.ts';
import { projection, zoomed } from '../../web/explore/map/view.ts';
import { commandFor } from '../../web/export/recipe.ts';
import { withFiles } from '../../web/state/files.ts';
import { verdictOf } from '../../web/trust/verdict.ts';
import { assertClose } from '../support.js';

test('the verdict follows the scores', () => {
  const ofRatings = (rmse, ndcg, tested = 1000) =>
    verdictOf({
      kind: 'ratings',
      holdout: { rmse, ndcg },
      baseline: { rmse: 1 },
      popularity: { ndcg: 0.1 },
      tested,
    });
  const ofEvents = (ndcg, popular) =>
    verdictOf({ kind: 'events', holdout: { ndcg }, baseline: { ndcg: popular }, tested: 1000 });
  for (const [{ headline, detail }, expected] of [
    [ofRatings(0.9, 0.25), /^Personalising helps\. .*10% closer.* 2\.5 times as well/],
    [ofRatings(0.99, 0.12), /helps a little.* 1% closer.* 20% better/],
    [ofRatings(0.9, 0.05), /the ratings, but not the lists/],
    [ofRatings(1.5, 0.2), /the lists, but not the ratings.* 50% further/],
    [ofRatings(0.999, 0.1), /adds nothing.*about as close/],
    [ofRatings(1.1, 0.01), /worse than simple averages/],
    [ofRatings(0.5, 0.5, 99), /too little data/],
    [ofEvents(0.102, 0.1), /adds nothing.*about as well/],
    [ofEvents(0.1, 0), /helps\. .*picked better than/],
    [ofEvents(undefined, undefined), /too little data/],
  ]) {
    assert.match(`${headline} ${detail}`, expected);
  }
});

test('a shell gives back any name as it was', { skip: process.platform === 'win32' }, () => {
  const pieces = fc.constantFrom(...'a é\'"$`\\!*?~#&;|<>(){}[]\n-=%', '$(echo x)');
  const names = fc.sample(fc.string({ unit: pieces }), { numRuns: 500, seed: 1 });
  const { stdout } = spawnSync(`printf '%s\\0' ${names.map(shellWord).join(' ')}`, {
    shell: true,
    encoding: 'utf8',
  });
  assert.deepEqual(stdout.split('\0').slice(0, -1), names);
});

test('a column that takes a role hands over its own', () => {
  const before = { user: 0, item: 1, rating: 2, time: null };
  const after = (column, role) => withRole({}, before, column, role);
  assert.deepEqual(after(0, 'item').columns, { ...before, user: 1, item: 0 });
  assert.deepEqual(after(3, 'rating').columns, { ...before, rating: 3 });
  assert.deepEqual(after(2, 'time').columns, { ...before, rating: null, time: 2 });
  assert.deepEqual(after(2).columns, { ...before, rating: null });
  assert.deepEqual(after(0), {
    layout: 'rows',
    ignoreColumns: [0],
    columns: { item: 1, rating: 2, time: null },
  });
});

test('zooming keeps what is under the pointer in its place', () => {
  const [view, size] = [
    { x: 0.4, y: 0.6, zoom: 2 },
    { width: 800, height: 500 },
  ];
  const before = projection(view, size);
  const after = projection(zoomed(view, size, 3, before.left(0.5), before.top(0.7)), size);
  assertClose(after.left(0.5), before.left(0.5), 1e-9);
  assertClose(after.top(0.7), before.top(0.7), 1e-9);
  assertClose(after.left(0.6) - after.left(0.5), 3 * (before.left(0.6) - before.left(0.5)), 1e-9);
});

test('the command reads each file in its own encoding', () => {
  const flags = (ofRatings, ofItems) =>
    commandFor({
      source: {
        ratings: { name: 'r.csv', options: ofRatings },
        items: { name: 'i.csv', options: ofItems },
      },
      options: {},
    }).match(/\S*encoding \S+/g);
  const latin = { encoding: 'latin1' };
  assert.deepEqual(flags({}, latin), ['--item-encoding latin1']);
  assert.deepEqual(flags(latin, {}), ['--encoding latin1', '--item-encoding utf-8']);
});

test('ratings that are dropped again keep their table of names', async () => {
  const [ratings, names] = ['ratings', 'items'].map((role) => ({
    file: new File([''], `${role}.csv`),
    role,
    options: {},
  }));
  const edited = new File(['a,x,5'], 'ratings.csv');
  const { files } = await withFiles({ sample: false, files: [ratings, names] }, [edited]);
  assert.deepEqual([files[0].file === edited, files[1]], [true, names]);
});
