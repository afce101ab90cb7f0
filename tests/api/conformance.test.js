// What every algorithm must do. A new one is picked up from the catalog.

import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { loadModel, optionCatalog, readRatings, sampleRatings, train } from 'lowrank';
import { assertClose, itemsOf, read } from '../support.js';

const sample = await sampleRatings({ users: 500, items: 90, ratings: 10_000 });
const user = 'user-3';
const history = [...sample]
  .filter((row) => row.user === user)
  .map(({ item, rating }) => ({ item, rating }));

for (const algorithm of Object.keys(optionCatalog.algorithms)) {
  describe(algorithm, () => {
    const hasFactors = 'factors' in optionCatalog.algorithms[algorithm];
    const fit = (ratings, options) => train(ratings, { algorithm, ...options });
    let model;
    before(async () => {
      model = await fit(sample);
    });

    test('a list is the best unseen items, as predict scores them', () => {
      const list = model.recommend(user, { count: Number.POSITIVE_INFINITY });
      assert.deepEqual(
        itemsOf(list).sort(),
        model.items.filter((item) => !itemsOf(history).includes(item)).sort(),
      );
      assert.deepEqual(
        list,
        list.toSorted((left, right) => right.score - left.score),
      );
      assert.deepEqual(model.recommend(user), list.slice(0, 10));
      for (const { item, score, rating, personalized } of list) {
        assert.equal(rating, Math.min(5, Math.max(1, score)));
        assert.deepEqual(model.predict(user, item), { score: rating, personalized });
        assert.equal(personalized, hasFactors);
      }
    });

    test('filters apply before the cut', () => {
      const all = itemsOf(model.recommend(user, { count: 20 }));
      const listed = (options) => itemsOf(model.recommend(user, options));
      assert.deepEqual(
        listed({ exclude: new Set([...all.slice(0, 3), 'unknown']) }),
        all.slice(3, 13),
      );
      assert.deepEqual(listed({ only: [all[15], all[12], history[0].item, 'unknown'] }), [
        all[12],
        all[15],
      ]);
      assert.deepEqual(listed({ only: [history[0].item], includeSeen: true }), [history[0].item]);
      assert.deepEqual(listed({ only: [] }), []);
    });

    test('a history is served like its owner, and changes nothing', () => {
      const bytes = model.toBytes();
      const list = model.recommend([{ item: 'unknown', rating: 1 }, ...history], { count: 1000 });
      assert.equal(list.length, model.items.length - history.length);
      for (const { item, rating, personalized } of list) {
        assertClose(rating, model.predict(user, item).score, 0.35);
        assert.equal(personalized, hasFactors);
      }
      assert.deepEqual(model.recommend(history.toReversed()), list.slice(0, 10));
      assert.deepEqual(model.toBytes(), bytes);
    });

    test('someone unknown gets the list for anyone, marked as such', () => {
      const anyone = model.recommend(null);
      assert.deepEqual(
        anyone.map(({ personalized }) => personalized),
        Array(10).fill(false),
      );
      for (const who of ['stranger', [], ['unknown']])
        assert.deepEqual(model.recommend(who), anyone);
      assert.equal(model.predict(user, 'unknown').personalized, false);
    });

    test('the bytes are the same on any thread count, and from info.options', async () => {
      const bytes = model.toBytes();
      for (const threads of [1, 2, 4])
        assert.deepEqual((await fit(sample, { threads })).toBytes(), bytes);
      assert.deepEqual(
        (await train(sample, JSON.parse(JSON.stringify(model.info.options)))).toBytes(),
        bytes,
      );
    });

    test('a loaded model gives the same answers and the same bytes', async () => {
      const loaded = await loadModel(model.toBytes());
      for (const who of [user, history, null])
        assert.deepEqual(loaded.recommend(who), model.recommend(who));
      assert.deepEqual(loaded.info, model.info);
      assert.deepEqual(loaded.toBytes(), model.toBytes());
    });

    test('the scale of the ratings does not change a ranking', async () => {
      const scale = (row) => ({ ...row, rating: row.rating * 20 });
      const scaled = await fit(await readRatings([...sample].map(scale)));
      for (const id of model.users.slice(0, 30))
        assert.deepEqual(itemsOf(scaled.recommend(id)), itemsOf(model.recommend(id)));
      assert.deepEqual(
        itemsOf(scaled.recommend(history.map(scale))),
        itemsOf(model.recommend(history)),
      );
    });

    test('one user, one item or one value gives finite answers', async () => {
      for (const rows of ['a,x,4', 'a,x,4; a,y,2', 'a,x,4; b,x,2', 'a,x,0; b,y,0']) {
        const tiny = await fit(await read(rows), hasFactors ? { factors: 100 } : {});
        for (const who of ['a', null, [{ item: 'x', rating: 5 }]]) {
          const list = tiny.recommend(who, { includeSeen: true });
          assert.equal(
            list.filter(({ score }) => Number.isFinite(score)).length,
            tiny.items.length,
          );
        }
      }
    });
  });
}
