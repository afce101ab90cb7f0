import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  crossValidate,
  evaluate,
  modelFromFactors,
  readRatings,
  sampleRatings,
  split,
  train,
  tune,
} from 'lowrank';
import { assertClose, coded, read } from '../support.js';

const sample = await sampleRatings();
const { training, test: heldOut } = await split(sample);
const rmseOf = async (model) => (await evaluate(model, heldOut)).rmse;
const baseline = await train(training, { algorithm: 'baseline' });

const sgd = (options) => ({ algorithm: 'sgd', ...options });
const variants = [
  ...['rating', 'user', 'batch', 'feature'].flatMap((schedule) => [
    sgd({ schedule }),
    sgd({ schedule, adaptive: false }),
  ]),
  sgd({ schedule: 'batch', momentum: 0 }),
  sgd({ biases: 'tied' }),
  sgd({ biases: 'none' }),
  sgd({ biases: 'none', start: 'mean' }),
  { algorithm: 'als' },
  { algorithm: 'als', scaleByCount: true },
  { algorithm: 'svdpp' },
  { algorithm: 'nsvd' },
  { algorithm: 'nsvd', form: 2 },
];

describe('every variant beats the baseline, for its users and for people it has never seen', async () => {
  const isNew = ({ user }) => user.endsWith('0');
  const others = await readRatings([...training].filter((row) => !isNew(row)));
  const histories = new Map();
  for (const row of [...training].filter(isNew))
    histories.set(row.user, [...(histories.get(row.user) ?? []), row]);
  const asked = [...heldOut].filter(isNew);
  const squares = (model) =>
    asked.reduce(
      (total, { user, item, rating }) =>
        total + (rating - model.predict(histories.get(user), item).score) ** 2,
      0,
    );
  const plain = squares(await train(others, { algorithm: 'baseline' }));
  for (const options of variants) {
    test(Object.values(options).join(' '), async () => {
      assert.ok((await rmseOf(await train(training, options))) < (await rmseOf(baseline)));
      assert.ok(squares(await train(others, options)) < plain);
    });
  }
});

test('threads do not change the bytes, where there are many blocks', async () => {
  const large = await sampleRatings({ users: 7000 });
  for (const schedule of ['rating', 'batch', 'feature']) {
    const bytes = async (threads) =>
      (await train(large, sgd({ schedule, factors: 5, iterations: 2, threads }))).toBytes();
    assert.deepEqual(await bytes(3), await bytes(1));
  }
});

test('a step from given factors can be checked by hand', async () => {
  const startFrom = await modelFromFactors({
    kind: 'ratings',
    users: ['a'],
    items: ['x', 'y'],
    rank: 1,
    userFactors: [1],
    itemFactors: [2, 1],
  });
  const options = sgd({
    startFrom,
    biases: 'none',
    shuffle: false,
    iterations: 1,
    learningRate: 0.1,
    regularization: 0.5,
  });
  const { userFactors, itemFactors, mean } = (
    await train(await read('a,x,4; a,y,2'), options)
  ).factors();
  // x: the error is 2, so p = 1 + 0.1 (2 × 2 − 0.5) = 1.35, and q = 2 + 0.1 (2 × 1 − 1) = 2.1.
  // y: the error is 0.65, so p = 1.35 + 0.1 (0.65 − 0.675), and q = 1 + 0.1 (0.65 × 1.35 − 0.5).
  for (const [index, expected] of [1.3475, 2.1, 1.03775, 0].entries())
    assertClose([...userFactors, ...itemFactors, mean][index], expected, 1e-6);
});

test("Ma's start predicts the mean, above the lowest rating", async () => {
  const model = await train(
    await read('a,x,2; a,y,5; b,x,5'),
    sgd({ start: 'mean', biases: 'none', factors: 8, learningRate: 1e-9, initialDeviation: 0 }),
  );
  const { mean, userFactors } = model.factors();
  assertClose(mean, 2, 1e-6);
  assertClose(userFactors[0], Math.sqrt((4 - 2) / 8), 1e-6);
});

test('default steps survive an outlier, an offset and another scale', async () => {
  const changed = (change) =>
    readRatings([...training].map((row, index) => ({ ...row, rating: change(row.rating, index) })));
  const cases = [
    [await changed((rating, index) => (index === 5 ? 999 : rating)), {}],
    [await changed((rating) => rating * 20), { standardize: false }],
  ];
  for (const [ratings, options] of cases) {
    for (const method of [
      sgd(),
      sgd({ schedule: 'feature' }),
      { algorithm: 'svdpp' },
      { algorithm: 'nsvd', form: 2 },
    ]) {
      const { history } = (await train(ratings, { ...method, ...options })).info;
      assert.ok(history.at(-1).loss < history[0].loss);
    }
  }
  const { history } = (await train(await changed((rating) => rating + 20), sgd({ biases: 'none' })))
    .info;
  assert.ok(history.at(-1).loss < 1);
});

test('a continued model keeps the options that give the others their meaning', async () => {
  const startFrom = await train(training, sgd({ schedule: 'user', iterations: 1 }));
  await assert.rejects(
    train(heldOut, { startFrom, schedule: 'rating' }),
    coded('INVALID_OPTION', /schedule: user/),
  );
});

test('a step that diverges is an error that names the iteration and the remedy', async () => {
  for (const options of [
    ...['rating', 'user', 'batch', 'feature'].map((schedule) => sgd({ schedule })),
    { algorithm: 'svdpp' },
    { algorithm: 'nsvd' },
  ]) {
    await assert.rejects(
      train(training, { ...options, learningRate: 10 }),
      coded('DIVERGED', /iteration \d.*smaller `learningRate`/),
    );
  }
  await assert.rejects(
    train(training, sgd({ momentum: 0.5 })),
    coded('INVALID_OPTION', /schedule: 'batch'/),
  );
});

test('validation ends training when its error rises, and keeps the best iteration', async () => {
  const options = sgd({ regularization: 0, iterations: 100 });
  const events = [];
  const model = await train(training, {
    ...options,
    validation: heldOut,
    onProgress: ({ validation }) => events.push(validation),
  });
  const curve = model.info.history.map(({ validation }) => validation);
  const best = Math.min(...curve);
  assert.deepEqual(events, curve);
  assert.deepEqual(
    [model.info.options.iterations, curve.length],
    [curve.indexOf(best) + 1, curve.indexOf(best) + 4],
  );
  assert.equal(await rmseOf(model), best);
  assert.deepEqual(model.factors(), (await train(training, model.info.options)).factors());

  const refitted = await train(sample, { ...options, validation: 0.2 });
  assert.deepEqual(
    [refitted.info.rowsUsed, refitted.info.history],
    [sample.size, model.info.history],
  );
  assert.deepEqual(refitted.factors(), (await train(sample, model.info.options)).factors());
});

test('validation ends training when nothing moves, and refuses rows that were trained on', async () => {
  const { info } = await train(training, {
    algorithm: 'baseline',
    iterations: 1000,
    validation: heldOut,
  });
  assert.ok(info.history.length < 20);
  await assert.rejects(
    train(training, { algorithm: 'als', validation: training }),
    coded('INVALID_OPTION', /trained on/),
  );
});

test('cross-validation holds out each pair once, and gives means and spreads', async () => {
  // Left out one at a time, each of these is guessed as the mean of the others: 2, 0.5 and 2.5 off.
  const { rmse, cold, overlap } = await crossValidate(await read('a,x,1; b,y,2; c,z,4; a,x,1'), {
    algorithm: 'baseline',
    folds: 3,
  });
  assertClose(rmse.mean, (2 + 0.5 + 2.5) / 3, 1e-6);
  assertClose(rmse.spread, Math.sqrt((1 / 9 + 49 / 36 + 25 / 36) / 2), 1e-6);
  assert.deepEqual([cold.mean, overlap.mean], [1, 0]);
  await assert.rejects(
    crossValidate(await read('a,x,1; b,y,2')),
    coded('INVALID_ARGUMENT', /fewer folds/),
  );
});

test('tune keeps what was given, cuts poor trials short, and fits every row', async () => {
  const { model, options, trials } = await tune(training, sgd({ factors: 12 }));
  assert.deepEqual(new Set(trials.map((trial) => trial.options.factors)), new Set([12]));
  assert.ok(trials.length > 3);
  // Eight factors cannot hold the sample's structure.
  const ranks = (await tune(sample, { algorithm: 'als' })).trials;
  assert.equal(ranks.find((trial) => trial.options.factors === 8).cut, true);
  assertClose(
    trials.find((trial) => JSON.stringify(trial.options) === JSON.stringify(options)).rmse,
    Math.min(...trials.map(({ rmse }) => rmse)),
    2e-4,
  );
  assert.deepEqual(model.toBytes(), (await train(training, options)).toBytes());
  assert.ok((await rmseOf(model)) < (await rmseOf(await train(training, sgd({ factors: 12 })))));

  for (const algorithm of ['bayes', 'ials', 'als', 'svdpp', 'nsvd', 'baseline', 'popularity']) {
    const tuned = await tune(heldOut, { algorithm });
    assert.deepEqual(
      [tuned.model.info.rowsUsed, tuned.options.algorithm],
      [heldOut.size, algorithm],
    );
    assert.ok(tuned.trials.every(({ rmse, ndcg }) => (rmse ?? ndcg) > 0));
  }
});
