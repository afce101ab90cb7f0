import { evaluate, type TrainOptions, train } from 'lowrank';
import type { Fold } from './datasets.ts';
import { inTurns, secondsOf, showRatio, showTime, table, threads } from './measure.ts';

export interface Entrant {
  settings: string;
  seconds(): number | Promise<number>;
}

/** To a usable result: the first answer is part of it. */
export function trainingSeconds({ training }: Fold, options: TrainOptions): Promise<number> {
  return secondsOf(async () => (await train(training, { threads, ...options })).recommend(null));
}

export async function quickest(entrants: Entrant[]): Promise<Entrant | undefined> {
  if (entrants.length < 2) return entrants[0];
  const timings = await inTurns(
    Object.fromEntries(entrants.map((each) => [each.settings, each.seconds])),
    1,
  );
  return entrants.toSorted(
    (left, right) => timings[left.settings].median - timings[right.settings].median,
  )[0];
}

export async function fewestPasses(
  most: number,
  reaches: (passes: number) => boolean | Promise<boolean>,
): Promise<number | undefined> {
  for (let passes = 1; passes <= most; passes++) if (await reaches(passes)) return passes;
  return undefined;
}

/** Our quickest way to the goal among these settings, each with the fewest iterations that do. */
export async function quickestToRmse(
  fold: Fold,
  goal: number,
  choices: (TrainOptions & { factors: number })[],
): Promise<Entrant | undefined> {
  const entrants: Entrant[] = [];
  for (const options of choices) {
    const iterations = await fewestPasses(20, async (iterations) => {
      const { rmse = Number.NaN } = await evaluate(
        await train(fold.training, { ...options, iterations } as TrainOptions),
        fold.test,
      );
      return rmse <= goal;
    });
    if (!iterations) continue;
    entrants.push({
      settings: `${options.factors} factors, ${iterations} iterations`,
      seconds: () => trainingSeconds(fold, { ...options, iterations } as TrainOptions),
    });
  }
  return quickest(entrants);
}

/** Starts a table of times, and gives the function that measures a row of it. */
export function comparisons(title: string) {
  const row = table(title, [
    'Work',
    'lowrank',
    'Beside',
    'Its time',
    'Its time over ours',
    'Target',
  ]);
  return async (
    work: string,
    ours: Entrant['seconds'] | undefined,
    beside: string,
    theirs: Entrant['seconds'] | undefined,
    target = '',
  ) => {
    if (!ours || !theirs)
      return row(work, ours ? '' : 'not reached', beside, theirs ? '' : 'not reached', '', target);
    const timings = await inTurns({ ours, theirs });
    row(
      work,
      showTime(timings.ours),
      beside,
      showTime(timings.theirs),
      showRatio(timings.theirs, timings.ours),
      target,
    );
  };
}
