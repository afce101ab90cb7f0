import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { test } from 'node:test';
import { configure, sampleRatings, split, train } from 'lowrank';
import { coded, read, runModule } from '../support.js';

const sample = await sampleRatings();
const quick = { factors: 4, iterations: 5 };
const digest = (model) => createHash('sha256').update(model.toBytes()).digest('hex');
const expected = digest(await train(sample, quick));

test('with no shared memory it trains on one thread, to the same bytes, and says why', () => {
  const printed = runModule(`
    import { createHash } from 'node:crypto';
    import { sampleRatings, train } from 'lowrank';
    globalThis.crossOriginIsolated = false;
    let last;
    const options = { factors: 4, iterations: 5, threads: 2, onProgress: (event) => { last = event; } };
    const model = await train(await sampleRatings(), options);
    console.log(createHash('sha256').update(model.toBytes()).digest('hex'), last.threads, last.whyOneThread);`);
  assert.match(printed, new RegExp(`^${expected} 1 .*Cross-Origin-Opener-Policy`));
});

test('Node exits at once after training, an error and an abort', () => {
  const printed = runModule(`
    import { readRatings, sampleRatings, train } from 'lowrank';
    const sample = await sampleRatings();
    await train(sample, { iterations: 1e6, signal: AbortSignal.timeout(100) }).catch(({ name }) => console.log(name));
    await readRatings(new Blob([''])).catch(({ code }) => console.log(code));
    await train(sample, { iterations: 1 });
    setTimeout(() => console.log('still running'), 5000).unref();`);
  assert.equal(printed, 'TimeoutError\nEMPTY_INPUT');
});

test('where a thread cannot start, it trains on one, and Node still exits', () => {
  const printed = runModule(`
    import threads from 'node:worker_threads';
    import { sampleRatings } from 'lowrank';
    let count = 0;
    threads.Worker = class extends threads.Worker {
      constructor(...parameters) {
        if (++count === 3) throw new Error('EAGAIN');
        super(...parameters);
      }
    };
    await sampleRatings({ threads: 3, onProgress: (event) => console.log(event.threads, event.whyOneThread) });
    setTimeout(() => { console.log('still running'); process.exit(); }, 5000).unref();`);
  assert.equal(printed, '1 Threads did not start. EAGAIN');
});

test('importing starts nothing', () => {
  const printed = runModule(`
    const before = Object.getOwnPropertyNames(globalThis).length;
    process.on('worker', () => console.log('a worker started'));
    await import('lowrank');
    console.log(Object.getOwnPropertyNames(globalThis).length - before);`);
  assert.equal(printed, '0');
});

test('a few rows start no threads, and more rows then start them', () => {
  const printed = runModule(`
    import { readRatings, sampleRatings, train } from 'lowrank';
    let workers = 0;
    process.on('worker', () => workers++);
    const rows = Array.from({ length: 1000 }, (_, n) => ({ user: n % 50, item: n % 97, rating: n % 5 }));
    await train(await readRatings(rows), { iterations: 2 });
    console.log(workers);
    await train(await sampleRatings(), { iterations: 1, onProgress: ({ threads }) => console.log(threads) });`);
  assert.equal(printed, `1\n${Math.min(availableParallelism(), 16)}`);
});

test('jobs run side by side, and one that aborts or throws disturbs no other', async () => {
  const failure = new Error('from the callback');
  const throwing = () => {
    throw failure;
  };
  const outcomes = await Promise.allSettled([
    train(sample, { iterations: 1e6, signal: AbortSignal.timeout(30) }),
    train(sample, { onProgress: throwing }),
    ...[1, 2, 3, 2, 1, 2].map((threads) => train(sample, { ...quick, threads })),
  ]);
  assert.equal(outcomes[0].reason.name, 'TimeoutError');
  assert.equal(outcomes[1].reason, failure);
  for (const { value } of outcomes.slice(2)) assert.equal(digest(value), expected);
});

test('an abort frees the worker from lists that are never read on', async () => {
  const model = await train(sample, quick);
  await configure({});
  const ending = new AbortController();
  const lists = model.recommendAll({ signal: ending.signal });
  const [[worker]] = await Promise.all([once(process, 'worker'), lists.next()]);
  await configure({});
  ending.abort();
  // The worker does not keep Node running, and this is far longer than its idle time.
  const waiting = setTimeout(() => {}, 60_000);
  await once(worker, 'exit');
  clearTimeout(waiting);
  await assert.rejects(lists.next(), { name: 'AbortError' });
});

test('ten thousand errors from the core leak no stack', async () => {
  const single = await read('a,x,3');
  for (let round = 0; round < 10_000; round++)
    await assert.rejects(split(single), coded('INVALID_ARGUMENT'));
  assert.equal(digest(await train(sample, quick)), expected);
});

test('work that cannot fit in memory is refused, and the next call works', async () => {
  const wide = await sampleRatings({ users: 1_100_000, items: 4, ratings: 1_100_000 });
  await assert.rejects(
    train(wide, { factors: 1024 }),
    coded('OUT_OF_MEMORY', /`factors: \d+` or fewer/),
  );
  assert.equal(digest(await train(sample, quick)), expected);
});

test('hundreds of models can be asked in turn', async () => {
  const ratings = await read('a,x,5; b,y,1');
  for (let round = 0; round < 300; round++) {
    const model = await train(ratings, { algorithm: 'baseline' });
    assert.equal(model.recommend('a')[0].item, 'y');
  }
});
