import assert from 'node:assert/strict';
import { once } from 'node:events';
import { afterEach, test } from 'node:test';
import * as lowrank from 'lowrank';
import { coded, toCsv } from '../support.js';
import { libmfText, npz, sparkModel, writeFolder } from './foreign-files.js';
import { withFailedArray, withPrelude } from './sabotage.js';

const { configure, readRatings, sampleRatings, train } = lowrank;
const sample = await sampleRatings({ users: 150 });
const quick = { factors: 4, iterations: 3, threads: 2 };
const model = await train(sample, quick);
const bytes = model.toBytes();
const factors = model.factors();
const csv = toCsv(sample);
const rows = [...sample];
const cells = Array.from({ length: 30 }, (_, row) =>
  Array.from({ length: 30 }, (_, column) => (row * column) % 7),
);
const endless = { iterations: 1e6, threads: 2 };

afterEach(async () => assert.deepEqual((await train(sample, quick)).toBytes(), bytes));

async function drain(lists) {
  for await (const list of lists) assert.ok(list.user);
}

const watchedCalls = {
  readRatings: (options) => readRatings(new Blob([csv]), options),
  'readRatings of rows': (options) => readRatings(rows, options),
  'readRatings of JSON': (options) => readRatings(new Blob([JSON.stringify(rows)]), options),
  readAttributes: (options) =>
    lowrank.readAttributes(
      model.items.map((id) => ({ id, name: id })),
      options,
    ),
  readMatrix: (options) => lowrank.readMatrix(new Blob([cells.join('\n')]), options),
  sampleRatings: (options) => sampleRatings({ users: 100, ...options }),
  train: (options) => train(sample, { ...quick, ...options }),
  'train with validation': (options) => train(sample, { ...quick, validation: 0.2, ...options }),
  'train from a model': (options) => train(sample, { ...quick, startFrom: model, ...options }),
  'train with a fixed step': (options) =>
    train(sample, { ...quick, algorithm: 'sgd', schedule: 'user', adaptive: false, ...options }),
  tune: (options) => lowrank.tune(sample, { algorithm: 'popularity', ...options }),
  trainAndScore: (options) => lowrank.trainAndScore(sample, { algorithm: 'baseline', ...options }),
  crossValidate: (options) =>
    lowrank.crossValidate(sample, { algorithm: 'baseline', folds: 2, ...options }),
  split: (options) => lowrank.split(sample, options),
  evaluate: (options) => lowrank.evaluate(model, sample, options),
  predictAll: (options) => model.predictAll(sample, options),
  recommendAll: (options) => drain(model.recommendAll(options)),
  nmf: (options) => lowrank.nmf(cells, { iterations: 3, ...options }),
  svd: (options) => lowrank.svd(cells, options),
};

const many = Array.from({ length: 40 }, (_, row) => [row, 1, 2]);
const otherCalls = {
  modelFromFactors: () => lowrank.modelFromFactors(factors, { seen: sample }),
  'importModel of LIBMF': () =>
    lowrank.importModel(new Blob([libmfText({ users: many, items: many })])),
  'importModel of implicit': () => lowrank.importModel(npz()),
  'importModel of Spark': () => lowrank.importModel(writeFolder(sparkModel())),
  loadModel: () => lowrank.loadModel(bytes),
  'loadModel of a Blob': () => lowrank.loadModel(new Blob([bytes])),
  toBytes: () => model.toBytes(),
  saveModel: () => lowrank.saveModel(model),
  factors: () => model.factors(),
  withoutUsers: () => model.withoutUsers(),
  recommend: () => model.recommend(null, { count: Infinity }),
};

test("every call rejects with what its callback throws, even a RangeError of the caller's", async () => {
  const failure = new RangeError('Invalid array length');
  const onProgress = () => {
    throw failure;
  };
  for (const [name, call] of Object.entries(watchedCalls))
    await assert.rejects(call({ onProgress }), (error) => error === failure, name);
});

for (const [name, call] of Object.entries({ ...watchedCalls, ...otherCalls })) {
  test(`${name}: any array that the calling thread cannot make is OUT_OF_MEMORY`, async () => {
    for (let failing = 0; ; failing++) {
      const { error, failed } = await withFailedArray(failing, call);
      if (!failed) return assert.ok(failing > 0 && !error, error);
      coded('OUT_OF_MEMORY')(error);
    }
  });
}

test('a killed worker fails each of its calls', async () => {
  await configure({});
  const started = once(process, 'worker');
  const onProgress = async () => (await started)[0].terminate();
  const calls = [train(sample, endless), train(sample, { ...endless, onProgress })];
  await Promise.all(calls.map((call) => assert.rejects(call, coded('ENGINE_FAILED', /ended/))));
});

test('a worker that is killed while idle fails no call', async () => {
  await configure({});
  const [[worker]] = await Promise.all([once(process, 'worker'), train(sample, quick)]);
  // An idle worker does not keep Node running, not even to see it end.
  const waiting = setInterval(() => {}, 1000);
  await worker.terminate();
  clearInterval(waiting);
});

test('a worker that is killed as it starts its threads gives way to one thread', async () => {
  await configure({});
  process.once('worker', (worker) => worker.terminate());
  let last;
  const trained = await train(sample, { ...quick, onProgress: (event) => (last = event) });
  assert.deepEqual(trained.toBytes(), bytes);
  assert.match(last.whyOneThread, /Threads did not start/);
  await configure({});
});

test('a killed worker of a JSON file fails the reading', async () => {
  process.once('worker', (worker) => worker.terminate());
  await assert.rejects(watchedCalls['readRatings of JSON'](), coded('ENGINE_FAILED', /ended/));
});

test('a killed thread fails the call that waits for it', async () => {
  await configure({});
  let last;
  const remember = (worker) => (last = worker);
  process.on('worker', remember);
  await assert.rejects(
    train(sample, { ...endless, onProgress: () => last.terminate() }),
    coded('ENGINE_FAILED', /one of its threads ended/),
  );
  process.off('worker', remember);
});

test('a heap that cannot grow fails the call that needs it, and no other', async () => {
  const limitHeap = () => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * 2 ** 16 > 2 ** 26) throw new RangeError('No more.');
      return grow.call(this, pages);
    };
  };
  const wide = await sampleRatings({ users: 40_000, items: 4, ratings: 40_000 });
  for (const threads of [1, 2]) {
    await withPrelude(limitHeap, async () => {
      const small = () => train(sample, { ...quick, threads });
      const large = (algorithm) =>
        assert.rejects(train(wide, { algorithm, factors: 512, threads }), coded('OUT_OF_MEMORY'));
      const [first, , , , last] = await Promise.all([
        small(),
        ...['bayes', 'als', 'sgd'].map(large),
        small(),
      ]);
      assert.deepEqual([first.toBytes(), last.toBytes()], [bytes, bytes]);
    });
  }
});

for (const [gigabytes, threads] of [
  [1, 2],
  [0.5, 1],
]) {
  test(`a host that shares at most ${gigabytes} GB trains on ${threads} threads`, async () => {
    const limitShared = `() => {
      WebAssembly.Memory = class extends WebAssembly.Memory {
        constructor(limits) {
          if (limits.maximum > ${gigabytes} * 2 ** 14) throw new RangeError('Out of memory');
          super(limits);
        }
      };
    }`;
    let last;
    const trained = await withPrelude(limitShared, () =>
      train(sample, { ...quick, onProgress: (event) => (last = event) }),
    );
    assert.deepEqual([trained.toBytes(), last.threads], [bytes, threads]);
  });
}
