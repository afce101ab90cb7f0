import { evaluate, type Model, type Row, train } from 'lowrank';
import type { Dataset, Fold } from './datasets.ts';
import { mean, showTime, table, threads, timed } from './measure.ts';
import { surprise } from './peers/conda-peers.ts';

/** The RMSE when each user is given as a history of their training ratings. */
function foldedRmse(model: Model, { training, test }: Fold): number {
  const byUser = (rows: Iterable<Row>) => {
    const groups = new Map<string, Row[]>();
    for (const row of rows)
      (groups.get(row.user) ?? groups.set(row.user, []).get(row.user))?.push(row);
    return groups;
  };
  const histories = byUser(training);
  let squares = 0;
  for (const [user, rows] of byUser(test)) {
    const history = histories.get(user) ?? [];
    // One fold-in for all of the user's rows that the model knows.
    const list = model.recommend(history, {
      only: rows.map(({ item }) => item),
      count: rows.length,
    });
    const known = new Map(list.map(({ item, rating }) => [item, rating]));
    for (const { item, rating = 0 } of rows)
      squares += (rating - (known.get(item) ?? model.predict(history, item).score)) ** 2;
  }
  return Math.sqrt(squares / test.size);
}

async function measure(fold: Fold) {
  const { result: model, seconds } = await timed(() => train(fold.training, { threads }));
  const rmseOf = async (each: Model) => (await evaluate(each, fold.test)).rmse ?? Number.NaN;
  const peer = surprise(fold);
  return {
    seconds,
    rmse: await rmseOf(model),
    folded: foldedRmse(model, fold),
    baseline: await rmseOf(await train(fold.training, { algorithm: 'baseline' })),
    peerRmse: peer.score,
    peerSeconds: peer.seconds,
  };
}

export async function accuracy(datasets: Dataset[]): Promise<void> {
  const row = table('RMSE with no options', [
    'Data',
    'Target',
    'lowrank',
    'As histories',
    'Baseline',
    'Surprise SVD',
    'lowrank time',
    'Surprise time',
  ]);
  for (const { name, target, folds } of datasets) {
    const results: Awaited<ReturnType<typeof measure>>[] = [];
    for (const fold of await folds()) results.push(await measure(fold));
    const average = (key: keyof (typeof results)[number]) =>
      mean(results.map((result) => result[key]));
    const errors = (['rmse', 'folded', 'baseline', 'peerRmse'] as const).map((key) =>
      average(key).toFixed(4),
    );
    row(name, target, ...errors, showTime(average('seconds')), showTime(average('peerSeconds')));
  }
}
