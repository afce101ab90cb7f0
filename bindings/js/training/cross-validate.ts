import { runJob } from '../engine/job.ts';
import { type Evaluation, evaluate } from '../evaluate.ts';
import { type FoldOptions, foldFields } from '../options/judging.ts';
import type { TrainOptions } from '../options/training.ts';
import { Ratings, ratingsData } from '../ratings.ts';
import { checkSplitFits } from '../split.ts';
import { refuseContinuing } from './continuing.ts';
import { planTraining } from './plan.ts';
import { stretch } from './progress.ts';
import { train } from './train.ts';

export interface Spread {
  mean: number;
  /** The standard deviation between folds. */
  spread: number;
}

export type CrossValidation = { [Measure in keyof Evaluation]: Spread };

function spreadOf(values: number[]): Spread {
  const mean = values.reduce((total, value) => total + value) / values.length;
  const squares = values.reduce((total, value) => total + (value - mean) ** 2, 0);
  return { mean, spread: Math.sqrt(squares / Math.max(values.length - 1, 1)) };
}

/** Trains once for each fold, on the others, and gives each measure's mean and spread. */
export async function crossValidate(
  ratings: Ratings,
  given?: TrainOptions & FoldOptions,
): Promise<CrossValidation> {
  const { rows, options, explicit } = planTraining(ratings, given, foldFields);
  refuseContinuing(options);
  checkSplitFits(ratingsData(ratings, 'ratings'));
  const {
    folds,
    count,
    relevantFrom,
    rankBy,
    seed,
    validation,
    stop,
    signal,
    threads,
    onProgress,
  } = options;
  const running = { signal, threads };
  const measures = new Map<string, number[]>();
  // A stop keeps the folds that are done, or with none, the first as far as it got.
  for (let part = 0; part < folds && !(part > 0 && stop?.aborted); part++) {
    const parts = await runJob(running, ratings.size, (job) =>
      job.call('fold', ratingsData(ratings, 'ratings'), folds, part, seed),
    );
    const [training, test] = [parts.training, parts.test].map((data) => new Ratings(data, rows));
    const watch = stretch(onProgress, part / folds, (part + 1) / folds, 'holdout');
    const model = await train(training, {
      ...explicit,
      validation,
      stop,
      ...running,
      onProgress: watch,
    });
    if (part > 0 && model.info.stopped) break;
    for (const [name, value] of Object.entries(
      await evaluate(model, test, { count, relevantFrom, rankBy, ...running }),
    )) {
      measures.set(name, [...(measures.get(name) ?? []), value]);
    }
  }
  return Object.fromEntries(
    [...measures].map(([name, values]) => [name, spreadOf(values)]),
  ) as CrossValidation;
}
