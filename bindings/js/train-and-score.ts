import { type Evaluation, evaluate } from './evaluate.ts';
import type { Model } from './model/model.ts';
import { type HoldoutOptions, holdoutFields } from './options/judging.ts';
import type { Progress } from './options/running.ts';
import { parseTrainOptions } from './options/settings.ts';
import type { TrainOptions } from './options/training.ts';
import { type Ratings, ratingsData } from './ratings.ts';
import { split } from './split.ts';
import { train } from './train.ts';

export interface ScoredModel {
  /** Fitted to every row or, after a `stop`, to those that were not held out. */
  model: Model;
  /** How the method did on held-out rows. Null for a single row, which cannot be split. */
  holdout: Evaluation | null;
  /** How biases alone did on the same rows. */
  baseline: Evaluation | null;
}

/** Scores the method on a hold-out beside the baseline, and then fits every row. */
export async function trainAndScore(
  ratings: Ratings,
  given?: TrainOptions & HoldoutOptions,
): Promise<ScoredModel> {
  ratingsData(ratings, 'ratings');
  const { options, settings } = parseTrainOptions(ratings, given, holdoutFields);
  const { signal, threads, stop, onProgress, testFraction, seed } = options;
  const running = { signal, threads };
  const fit = (rows: Ratings, phase: Progress['phase'], from: number, to: number) =>
    train(rows, {
      ...settings,
      ...running,
      stop,
      onProgress:
        onProgress &&
        ((progress) =>
          onProgress({
            ...progress,
            phase,
            fraction: from + (to - from) * (progress.fraction ?? 0),
          })),
    });
  if (ratings.size < 2)
    return { model: await fit(ratings, 'train', 0, 1), holdout: null, baseline: null };

  const { training, test } = await split(ratings, { testFraction, seed, ...running });
  const first = await fit(training, 'holdout', 0, 0.5);
  const holdout = await evaluate(first, test, running);
  const baseline = await evaluate(
    await train(training, { algorithm: 'baseline', ...running }),
    test,
    running,
  );
  if (stop?.aborted) return { model: first, holdout, baseline };
  const final = await fit(ratings, 'train', 0.5, 1);
  // A refit that was cut short is worse than the finished fit, and is not what was scored.
  return { model: final.info.stopped ? first : final, holdout, baseline };
}
