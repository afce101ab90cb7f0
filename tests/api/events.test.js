import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate, modelFromFactors, readRatings, sampleRatings, split, train } from 'lowrank';
import { assertClose, coded, itemsOf, read } from '../support.js';

// People play what they like, and more often the more they like it.
const plays = await readRatings(
  [...(await sampleRatings({ items: 400 }))]
    .filter(({ rating }) => rating > 3)
    .map(({ user, item, rating }) => ({ user, item, count: 3 ** (rating - 4) })),
);
const { training, test: heldOut } = await split(plays, { by: 'user' });
const events = [];
const model = await train(training, { onProgress: (event) => events.push(event) });

test('with no options, events are learned by ials, which beats popularity', async () => {
  const { algorithm, kind, range, rowsUsed } = model.info;
  assert.deepEqual(
    [algorithm, kind, range, rowsUsed],
    ['ials', 'events', undefined, training.size],
  );
  const scores = await evaluate(model, heldOut);
  assert.deepEqual(Object.keys(scores), [
    'precision',
    'recall',
    'ndcg',
    'map',
    'coverage',
    'cold',
    'overlap',
  ]);
  const popular = await evaluate(await train(training, { algorithm: 'popularity' }), heldOut);
  assert.ok(scores.ndcg > 1.1 * popular.ndcg, `${scores.ndcg} against ${popular.ndcg}`);
});

test('the search shows in progress, and leaves alone what was given', async () => {
  const trials = events.filter(({ phase }) => phase === 'search');
  assert.deepEqual(
    trials.map(({ trial }) => trial),
    trials.map((_, index) => index + 1),
  );
  assert.ok(trials.length > 5 && trials.every(({ ndcg }) => ndcg > 0));
  const fractions = events.map(({ fraction }) => fraction);
  assert.deepEqual(
    fractions,
    fractions.toSorted((left, right) => left - right),
  );
  assert.equal(fractions.at(-1), 1);

  const tried = async (options) => {
    const all = [];
    await train(training, {
      ...options,
      onProgress: (event) => event.options && all.push(event.options),
    });
    return all;
  };
  assert.deepEqual(
    new Set(
      (await tried({ factors: 5, confidence: 2 })).map(
        ({ factors, confidence }) => `${factors} ${confidence}`,
      ),
    ),
    new Set(['5 2']),
  );
  assert.deepEqual(await tried(model.info.options), []);
});

test('a stop during the search keeps the best trial, with no refit', async () => {
  const stop = new AbortController();
  const stopped = await train(training, {
    stop: stop.signal,
    onProgress: ({ trial }) => trial === 3 && stop.abort(),
  });
  assert.deepEqual(
    [stopped.info.stopped, stopped.info.rowsUsed],
    [true, Math.round(0.8 * training.size)],
  );
  assert.equal(stopped.recommend(stopped.users[0])[0].personalized, true);

  const late = new AbortController();
  const cut = await train(training, {
    stop: late.signal,
    onProgress: ({ phase }) => phase === 'train' && late.abort(),
  });
  assert.deepEqual([cut.info.stopped, cut.info.history.length], [true, 4]);
});

test('tiny data gives sensible answers', async () => {
  const three = await train(await read('a,x; a,y; b,x'));
  assert.deepEqual(
    three.recommend('b').map(({ item, score, personalized }) => [item, score > 0, personalized]),
    [['y', true, true]],
  );
  assert.deepEqual(three.recommend(null)[0], { item: 'x', score: 2, personalized: false });
  const shop = await train(
    await read('a,tea; a,milk; b,tea; b,milk; c,beer; c,nuts; d,beer; d,nuts; e,tea; f,beer'),
  );
  assert.deepEqual(
    [
      shop.recommend('e')[0].item,
      shop.recommend(['nuts'])[0].item,
      shop.similarItems('beer')[0].item,
    ],
    ['milk', 'beer', 'nuts'],
  );
});

test('with no link between items, the list is the popular one, and is not called personal', async () => {
  const rows = Array.from({ length: 600 }, (_, user) => ({
    user,
    item: `p${Math.floor(20 * (user / 600) ** 2)}`,
  }));
  const lonely = await train(await readRatings(rows));
  const list = lonely.recommend(['p7'], { count: 2 });
  assert.deepEqual(
    list.map(({ item, personalized }) => [item, personalized]),
    [
      ['p0', false],
      ['p1', false],
    ],
  );
});

test('a model of ratings taken as events judges hits by their scale', async () => {
  const taken = await train(await read('a,x,5; a,y,1; b,x,4; c,z,3'), { algorithm: 'ials' });
  assert.equal((await evaluate(taken, await read('a,z,1; b,y,2'))).ndcg, undefined);
  assert.throws(
    () => taken.recommend([{ item: 'x', cuont: 5 }]),
    coded('INVALID_ARGUMENT', /"cuont"/),
  );
});

test("an imported model's penalty forgets the items that are not published", async () => {
  const published = async (rare) => {
    const factors = {
      kind: 'events',
      users: ['a', 'b'],
      items: ['x', 'rare'],
      rank: 1,
      userFactors: [1, 1],
      itemFactors: [1, rare],
    };
    const imported = await modelFromFactors(factors, {
      regularization: 1,
      seen: await read('a,x; b,x; a,rare'),
    });
    return imported.withoutUsers({ minUsers: 2 }).toBytes();
  };
  assert.deepEqual(await published(0.5), await published(2));
});

test("a history's events add up, and a count must be positive", async () => {
  const weighted = await train(training, { ...model.info.options, confidence: 2 });
  const [first, second] = weighted.items;
  assert.deepEqual(
    weighted.recommend([first, second, first]),
    weighted.recommend([{ item: first, count: 2 }, second]),
  );
  assert.notDeepEqual(
    weighted.recommend([first, second, first]),
    weighted.recommend([first, second]),
  );
  assert.throws(
    () => weighted.recommend([{ item: first, count: 0 }]),
    coded('INVALID_ARGUMENT', /count in entry 1/),
  );
  await assert.rejects(
    read('user,item,quantity; a,x,2; a,x,-2'),
    coded('EMPTY_INPUT', /0 or less/),
  );
});

test("minUsers stops parallel vectors from giving away one person's items", async () => {
  const own = (user) =>
    [1, 2].map((number) => ({ user, item: `rare ${number} of ${user}`, count: 1 }));
  const trained = await train(
    await readRatings([...plays, ...model.users.slice(0, 50).flatMap(own)]),
    model.info.options,
  );
  const parallelPairs = (published) => {
    const { items, rank, itemFactors } = published.factors();
    const rows = items.map((_, row) => itemFactors.subarray(row * rank, (row + 1) * rank));
    const dot = (left, right) =>
      left.reduce((total, value, index) => total + value * right[index], 0);
    return rows.flatMap((left, row) =>
      rows
        .slice(0, row)
        .filter(
          (right) => dot(left, right) > 0.999999 * Math.sqrt(dot(left, left) * dot(right, right)),
        ),
    ).length;
  };
  assert.ok(parallelPairs(trained.withoutUsers({ minUsers: 1 })) >= 50);
  const published = trained.withoutUsers();
  assert.equal(parallelPairs(published), 0);
  assert.ok(!Buffer.from(published.toBytes()).includes('rare'));
  // In order of first sight, the first items would be the first user's.
  assert.deepEqual(published.items, published.items.toSorted());
});

test('lists for everyone are made only as they are read, and can be left', async () => {
  const many = await train(await sampleRatings({ users: 100_000, items: 5000, ratings: 300_000 }), {
    algorithm: 'popularity',
  });
  let done = 0;
  let read = 0;
  for await (const { items } of many.recommendAll({
    onProgress: ({ fraction }) => {
      done = fraction;
    },
  })) {
    assert.equal(items.length, 10);
    if (++read === 5000) break;
  }
  assert.ok(done > 0 && done < 0.1, `${done}`);
  await assert.rejects(
    many.recommendAll({ signal: AbortSignal.abort('enough') }).next(),
    (reason) => reason === 'enough',
  );
  assert.throws(() => many.recommendAll({ cont: 3 }), coded('UNKNOWN_OPTION'));
});

test('imported factors are served unclipped, and fold in with a penalty', async () => {
  const factors = {
    kind: 'ratings',
    users: [7],
    items: ['x', 'y'],
    rank: 1,
    userFactors: [4],
    itemFactors: [1, 3],
    mean: 1,
  };
  const plain = await modelFromFactors(factors);
  assert.deepEqual(plain.predict('7', 'y'), { score: 13, personalized: true });
  assert.equal(plain.predict([{ item: 'x', rating: 4 }], 'y').personalized, false);
  assert.throws(() => plain.withoutUsers(), coded('INVALID_ARGUMENT', /`seen`/));

  // The factor and the bias each come to 3 / (2 + 1).
  const full = await modelFromFactors(
    { ...factors, range: [0, 10] },
    { regularization: 1, seen: await read('7,x,5; 8,y,1') },
  );
  assertClose(full.predict([{ item: 'x', rating: 4 }], 'y').score, 1 + 1 + 3, 1e-6);
  assert.deepEqual([itemsOf(full.recommend(7)), full.predict(7, 'y').score], [['y'], 10]);

  for (const [change, pattern] of [
    [{ itemFactors: [1] }, /"itemFactors" has 1 numbers/],
    [{ itemFactors: [1, Number.NaN] }, /itemFactors\[1\] is NaN/],
    [{ items: ['x', 'x'] }, /"x" is listed twice/],
    [{ kind: undefined }, /"kind" must be/],
    [{ itemBiases: [0, 0] }, /"itemBiases" is none of/],
  ]) {
    await assert.rejects(
      modelFromFactors({ ...factors, ...change }),
      coded('INVALID_ARGUMENT', pattern),
    );
  }
});

test('what a model is continued with must fit it', async () => {
  await assert.rejects(
    train(heldOut, { startFrom: model, factors: 3 }),
    coded('INVALID_OPTION', /cannot change/),
  );
  const ofRatings = await train(await read('a,x,5; b,y,1'));
  await assert.rejects(train(await read('c,x'), { startFrom: ofRatings }), coded('WRONG_KIND'));
  assert.equal((await train(await read('c,x,1'), { startFrom: ofRatings })).info.kind, 'ratings');
  const alone = await train(await read('new,N1; new,N2; other,N1'), { startFrom: model });
  assert.equal(alone.predict('other', 'N2').score > 0, true);
});

test('an item with no link to the person is not personalized, in a list or alone', async () => {
  const model = await train(await read('a,x; b,y; b,z; c,y; c,w'));
  const [first] = model.recommend('a');
  assert.deepEqual(
    [first.personalized, model.predict('a', first.item).personalized],
    [false, false],
  );
  assert.equal(model.predict('b', 'y').personalized, true);
});

test("svd fills what is missing with each item's mean of the logarithms that it fits", async () => {
  const plays = await read('user,item,count; a,x,1; b,x,99; a,y,5; c,y,5; c,z,2');
  const { mean, itemBias } = (await train(plays, { algorithm: 'svd', unrated: 'mean' })).factors();
  assert.ok(Math.abs(mean + itemBias[0] - (1 + Math.log(99) / 2)) < 1e-5);
});

test('continuing with more baskets keeps each basket apart', async () => {
  const baskets = (text) => readRatings(new Blob([text]), { layout: 'baskets' });
  const monday = await train(await baskets('milk,bread\nbread,eggs,milk\nwine,milk\n'));
  const tuesday = await baskets('beer,wine\nwine,eggs,beer\n');
  const both = await train(tuesday, { startFrom: monday });
  assert.deepEqual(
    both.users.map((user) => `${user} ${itemsOf(both.historyOf(user))}`),
    ['1 milk,bread', '2 bread,eggs,milk', '3 wine,milk', '4 beer,wine', '5 wine,eggs,beer'],
  );
  const parts = await split(tuesday);
  await assert.rejects(train(parts.training, { startFrom: monday }), coded('AMBIGUOUS_INPUT'));
  await assert.rejects(
    train(tuesday, { startFrom: monday, validation: parts.test }),
    coded('AMBIGUOUS_INPUT'),
  );
});
