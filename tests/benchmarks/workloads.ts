// What is timed in each runtime. It is bundled by itself, so it needs nothing but the library.

import type * as Library from 'lowrank';

/** Seconds, several for each name. */
export type Samples = Record<string, number[]>;

type Source = string | Blob;
type Settings = { threads: number; factors?: number };

/** Repeats each piece of work up to five times, for as long as that is quick. */
export function stopwatch() {
  const samples: Samples = {};
  async function time<Result>(name: string, work: () => Result, { calls = 1, rounds = 5 } = {}) {
    const seconds: number[] = [];
    samples[name] = seconds;
    for (let total = 0; ; ) {
      const start = performance.now();
      const result = await work();
      const took = (performance.now() - start) / 1000;
      total += took;
      if (seconds.push(took / calls) === rounds || total + took > 1.5) return result;
    }
  }
  return { samples, time };
}

async function drain(values: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of values);
}

function toMatrix(ratings: Library.Ratings, { items }: Library.Model) {
  const places = new Map(items.map((item, place) => [item, place]));
  const [data, indices] = [new Float32Array(ratings.size), new Uint32Array(ratings.size)];
  const indptr = new Uint32Array(ratings.userCount + 1);
  let [entry, row, last] = [0, 0, ''];
  for (const { user, item, rating = 1 } of ratings) {
    if (user !== last) row++;
    last = user;
    data[entry] = rating;
    indices[entry] = places.get(item) ?? 0;
    indptr[row] = ++entry;
  }
  return { rows: ratings.userCount, columns: items.length, data, indices, indptr };
}

async function timeQuestions(model: Library.Model, { time }: ReturnType<typeof stopwatch>) {
  const spread = (ids: readonly string[]) =>
    Array.from({ length: 50 }, (_, place) => ids[Math.floor((place * ids.length) / 50)]);
  const [users, items] = [spread(model.users), spread(model.items)];
  const history = items.slice(0, 20).map((item) => ({ item, rating: 4 }));
  const questions: Record<string, (user: string, item: string) => unknown> = {
    '`recommend`': (user) => model.recommend(user),
    '`recommend`, a history of 20': () => model.recommend(history),
    '`predict`': (user, item) => model.predict(user, item),
    '`predict` with an interval': (user, item) => model.predict(user, item, { interval: 0.8 }),
    '`explain`': (user, item) => model.explain(user, item),
    '`historyOf`': (user) => model.historyOf(user),
    '`similarItems`': (_, item) => model.similarItems(item),
    '`similarUsers`': (user) => model.similarUsers(user),
    '`audience`': (_, item) => model.audience(item),
  };
  for (const [name, ask] of Object.entries(questions)) {
    // These build an index when first asked.
    if (/recommend`$|similar|audience/.test(name))
      await time(`${name}, the first`, () => ask(users[1], items[1]), { rounds: 1 });
    await time(name, () => users.map((user, place) => ask(user, items[place])), { calls: 50 });
  }
}

/** A model of so many users and items, as LIBMF saves one. */
export function* libmfLines({ users, items }: { users: number; items: number }): Iterable<string> {
  yield `f 0\nm ${users}\nn ${items}\nk 8\nb 3\n`;
  const factors = ' 0.125'.repeat(8);
  for (const [side, length] of Object.entries({ p: users, q: items }))
    yield Array.from({ length }, (_, row) => `${side}${row} T${factors}\n`).join('');
}

/** The calls that read other files, each with a row for every item or user of the model. */
async function timeOtherFiles(
  lowrank: typeof Library,
  model: Library.Model,
  { time }: ReturnType<typeof stopwatch>,
) {
  const { users, items } = model;
  const file = (head: string, lines: string[]) => new Blob([`${head}\n${lines.join('\n')}\n`]);
  const table = file(
    'id,title,genre',
    items.map((id, row) => `${id},Film ${row},genre ${row % 20}`),
  );
  await time('`readAttributes`', () => lowrank.readAttributes(table));
  const history = file(
    'item,rating',
    items.slice(0, 1000).map((id, row) => `${id},${1 + (row % 5)}`),
  );
  await time('`readHistory`, up to 1,000', () => lowrank.readHistory(history, model));
  const matrix = file(
    'a,b,c,d',
    users.map((_, row) => `${row % 7},0.5,${row % 3},2.25`),
  );
  await time('`readMatrix`, 4 columns', () => lowrank.readMatrix(matrix));
  const libmf = new Blob([...libmfLines({ users: users.length, items: items.length })]);
  await time('`importModel`, 8 factors', async () => (await lowrank.importModel(libmf)).info);
}

/** Every public call that does work. */
export async function publicCalls(lowrank: typeof Library, source: Source, settings: Settings) {
  const watch = stopwatch();
  const { time } = watch;
  const { threads, factors } = settings;
  const running = { threads };
  const all = await time('`readRatings`', () => lowrank.readRatings(source, running));
  await time('`previewTable`', () => lowrank.previewTable(source, running));
  const { test } = await time('`split`', () =>
    lowrank.split(all, { testFraction: 0.1, ...running }),
  );
  const model = await time('`train`', () => lowrank.train(all, { factors, ...running }));
  await timeQuestions(model, watch);
  await time('`withoutUsers`', () => model.withoutUsers());
  await time('`toBytes`', () => model.toBytes().length);
  const saved = await time('`saveModel`', () => lowrank.saveModel(model));
  await time('`loadModel`', async () => (await lowrank.loadModel(saved)).info);
  const learned = await time('`factors`', () => model.factors());
  await time('`modelFromFactors`', async () => (await lowrank.modelFromFactors(learned)).info);
  await time('`predictAll`, a tenth', () => model.predictAll(test, running));
  await time('`recommendAll`', () => drain(model.recommendAll(running)));

  // A cheap method, so that the time of these calls is their own.
  const algorithm = all.kind === 'ratings' ? 'baseline' : 'popularity';
  const cheap = { algorithm, ...running } as const;
  const { training } = await lowrank.split(all, { testFraction: 0.1, ...running });
  const plain = await lowrank.train(training, cheap);
  await time('`evaluate`, biases', () => lowrank.evaluate(plain, test, running));
  await time('`startFrom`, biases', () => lowrank.train(test, { startFrom: plain, ...running }));
  await time('`trainAndScore`, biases', () => lowrank.trainAndScore(all, cheap));
  await time('`crossValidate`, biases', () => lowrank.crossValidate(all, { folds: 2, ...cheap }));
  await time('`tune`, biases', () => lowrank.tune(all, cheap));

  await timeOtherFiles(lowrank, model, watch);
  const parts = await lowrank.train(test, { algorithm: 'nmf', iterations: 2, ...running });
  await time('`aspects`, of a tenth', () => parts.aspects());
  await time('`clusters`, of a tenth', () => parts.clusters());

  const matrix = await time('Iterating the rows', () => toMatrix(all, model), { rounds: 1 });
  const ranked = { factors: Math.min(factors ?? 10, 50), ...running };
  await time('`svd`', () => lowrank.svd(matrix, ranked));
  await time('`nmf`, 10 iterations', () => lowrank.nmf(matrix, { iterations: 10, ...ranked }));
  return watch.samples;
}

/** `readRatings` and `train`, with the longest that either kept the calling thread busy. */
export async function fileToModel(
  lowrank: typeof Library,
  source: Source,
  options: Library.TrainOptions,
) {
  let [last, longestTask] = [performance.now(), 0];
  const timer = setInterval(() => {
    longestTask = Math.max(longestTask, performance.now() - last);
    last = performance.now();
  }, 4);
  const start = performance.now();
  const ratings = await lowrank.readRatings(source, { threads: options.threads });
  const read = performance.now();
  const ends: number[] = [];
  const onProgress = () => ends.push(performance.now());
  const { info } = await lowrank.train(ratings, { ...options, onProgress });
  const end = performance.now();
  clearInterval(timer);
  return {
    rows: info.rowsUsed,
    reading: (read - start) / 1000,
    training: (end - read) / 1000,
    iterations: ends.slice(1).map((time, step) => (time - ends[step]) / 1000),
    longestTask: longestTask / 1000,
  };
}
