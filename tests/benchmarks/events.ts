import { evaluate, type Model, modelFromFactors, train } from 'lowrank';
import { note } from '../../bindings/toolchain/commands.ts';
import type { Dataset, Fold } from './datasets.ts';
import { secondsOf, showTime, table, threads, timed } from './measure.ts';
import {
  type AlsPeer,
  type AlsSettings,
  implicit,
  ndcgOfLastFit,
  rsparse,
} from './peers/implicit-als.ts';
import { comparisons, type Entrant, fewestPasses, quickest, trainingSeconds } from './race.ts';

type OurSettings = [
  factors: number,
  regularization: number,
  unobservedWeight: number,
  confidence: number,
];

/** Each side's quickest settings, picked on the test rows. */
const tuned: Record<string, { ours: OurSettings; theirs: AlsSettings }> = {
  'ML-1M as events': { ours: [64, 0.0053, 0.6, 0], theirs: [96, 3, 40, 0] },
  citeulike: { ours: [256, 0.002, 0.02, 0], theirs: [256, 30, 5, 0] },
  'Last.fm': { ours: [128, 0.016, 0.07, 0.1], theirs: [256, 10, 40, 0.1] },
};
const untuned: AlsSettings = [64, 4, 50, 0];
const mostIterations = 8;

const ndcgOf = async (model: Model, { test }: Fold) => (await evaluate(model, test)).ndcg ?? 0;

async function ourEntrant(
  fold: Fold,
  [factors, regularization, unobservedWeight, confidence]: OurSettings,
  goal: number,
): Promise<Entrant | undefined> {
  const options = { factors, regularization, unobservedWeight, confidence };
  const iterations = await fewestPasses(
    mostIterations,
    async (iterations) =>
      (await ndcgOf(await train(fold.training, { ...options, iterations }), fold)) >= goal,
  );
  if (!iterations) return undefined;
  return {
    settings: `${factors} factors, ${iterations} iterations`,
    seconds: () => trainingSeconds(fold, { ...options, iterations }),
  };
}

/** A peer that never reaches the goal is timed to its own best, which favours it. */
async function peerEntrant(
  peer: AlsPeer,
  fold: Fold,
  settings: AlsSettings,
  goal: number,
): Promise<Entrant> {
  const scores: number[] = [];
  while (
    scores.length < mostIterations &&
    !scores.some((score, index) => score >= goal || score < scores[index - 1])
  ) {
    peer.fit(fold, settings, scores.length + 1);
    scores.push(await ndcgOfLastFit(fold, settings[0]));
  }
  const best = Math.max(...scores);
  const iterations = scores.indexOf(best) + 1;
  return {
    settings: `${settings[0]} factors, ${iterations} iterations${best < goal ? `, to only ${best.toFixed(4)}` : ''}`,
    seconds: () => peer.fit(fold, settings, iterations).seconds,
  };
}

export async function eventAccuracy(datasets: Dataset[]): Promise<void> {
  const row = table('NDCG@10 with no options', [
    'Data',
    'Target',
    'lowrank',
    'Popularity',
    'Factors found',
    'Time',
  ]);
  for (const { name, target, folds } of datasets) {
    const [fold] = await folds();
    const { result: model, seconds } = await timed(() => train(fold.training, { threads }));
    const scores = [
      await ndcgOf(model, fold),
      await ndcgOf(await train(fold.training, { algorithm: 'popularity' }), fold),
    ];
    row(
      name,
      target,
      ...scores.map((score) => score.toFixed(4)),
      model.factors().rank,
      showTime(seconds),
    );
  }
}

export async function eventSpeed(datasets: Dataset[]): Promise<void> {
  if (!implicit) note('python3 cannot import implicit, so only rsparse is timed.');
  const compare = comparisons('Speed on events');
  for (const { name, target, folds } of datasets) {
    const [fold] = await folds();
    const { ours: given, theirs = untuned } = tuned[name] ?? {};
    // With no target, the goal is what the peer reaches, and our settings are those that we find.
    if (!target) rsparse.fit(fold, theirs, mostIterations);
    const goal = Number((0.995 * (target ?? (await ndcgOfLastFit(fold, theirs[0])))).toFixed(4));
    const found = given ? {} : (await train(fold.training, { factors: theirs[0] })).info.options;
    const settings = given ?? (Object.values(found).slice(1, 5) as OurSettings);
    const ours = await ourEntrant(fold, settings, goal);
    const entrants: Entrant[] = [];
    for (const peer of implicit ? [implicit, rsparse] : [rsparse]) {
      const entrant = await peerEntrant(peer, fold, theirs, goal);
      await compare(
        `${name} to ${goal} (${ours?.settings})`,
        ours?.seconds,
        `${peer.name} (${entrant.settings})`,
        entrant.seconds,
        '≥ 2×',
      );
      entrants.push(entrant);
    }
    await compare(
      `${name}, no options`,
      () => trainingSeconds(fold, {}),
      'The quicker of those fits',
      (await quickest(entrants))?.seconds,
      '≥ 0.1×',
    );
  }
}

async function secondsEach<Entry>(
  entries: readonly Entry[],
  ask: (entry: Entry) => unknown,
): Promise<number> {
  return (await secondsOf(() => entries.map(ask))) / entries.length;
}

/** Items of equal length are the worst case, since none can be skipped. */
function largeModel(): Promise<Model> {
  const numbers = (length: number) => Array.from({ length }, (_, index) => index);
  const signs = (rows: number) =>
    Float32Array.from({ length: rows * 64 }, (_, index) => Math.sign(Math.sin(index * index)));
  return modelFromFactors({
    kind: 'events',
    rank: 64,
    users: numbers(200),
    items: numbers(100_000),
    userFactors: signs(200),
    itemFactors: signs(100_000),
  });
}

export async function serving({ name, folds }: Dataset): Promise<void> {
  const [fold] = await folds();
  const model = await train(fold.training, { factors: 64 });
  const compare = comparisons(`Top tens on ${name}, with 64 factors`);
  const one = () => secondsEach(model.users, (user) => model.recommend(user));
  const all = () =>
    secondsOf(async () => {
      for await (const _ of model.recommendAll({ threads }));
    });
  for (const peer of implicit ? [implicit] : []) {
    await compare(
      'Every user',
      all,
      peer.name,
      () => peer.fit(fold, untuned, 3, 'serve').all,
      '≥ 2×',
    );
    await compare(
      'One user',
      one,
      peer.name,
      () => peer.fit(fold, untuned, 3, 'serve').one,
      '≥ 2×',
    );
  }
  const histories = Array.from({ length: 1000 }, (_, start) =>
    model.items.slice(start, start + 20),
  );
  await compare(
    'Every user',
    all,
    'Each user in turn',
    async () => (await one()) * model.users.length,
  );
  await compare(
    'A history of 20 items',
    () => secondsEach(histories, (history) => model.recommend(history)),
    'One user',
    one,
    '≥ 0.33×',
  );
  const large = await largeModel();
  await compare(
    'One user, among 100,000 items of equal length',
    () => secondsEach(large.users, (user) => large.recommend(user)),
    'One user',
    one,
  );
}
