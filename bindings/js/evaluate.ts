import { noIndex } from './engine/data.ts';
import { runJob } from './engine/job.ts';
import { LowrankError } from './errors.ts';
import { Model } from './model/model.ts';
import { isByChoice } from './model/ranking.ts';
import { type EvaluateOptions, evaluateFields } from './options/judging.ts';
import { parseOptions } from './options/parse.ts';
import { type Kind, type Ratings, ratingsData } from './ratings.ts';

export interface Evaluation {
  /** Root mean squared error of the predicted ratings. Absent for events, or with no row to score. */
  rmse?: number;
  /** Mean absolute error. */
  mae?: number;
  /** These five are absent if no user that the model knows has a hit among the test rows. */
  precision?: number;
  recall?: number;
  ndcg?: number;
  map?: number;
  /** The share of the model's items that is in any of the judged lists. */
  coverage?: number;
  /** Rows whose user or item the model lacks. */
  cold: number;
  /** Rows that the model trained on, which are left out. */
  overlap: number;
}

/** The top quarter of the ratings' range, or any event. */
function usualThreshold(model: Model, test: Ratings): number {
  if (test.kind === 'events') return 0;
  const [low, high] = model.info.range ?? test.range;
  return low + 0.75 * (high - low);
}

/** @internal */
export function checkTestKind(kind: Kind, test: Ratings): void {
  if (kind === 'events' || test.kind === 'ratings') return;
  throw new LowrankError(
    'WRONG_KIND',
    `The model is of ratings, and the test rows were read as events because ${test.report.kindReason}. Read them with \`kind: 'ratings'\`.`,
  );
}

/** Scores a model on rows that it has not seen. */
export async function evaluate(
  model: Model,
  test: Ratings,
  given?: EvaluateOptions,
): Promise<Evaluation> {
  const { named, seen, info } = Model.dataOf(model);
  const data = ratingsData(test, 'test');
  const options = parseOptions(evaluateFields, given, 'evaluate');
  checkTestKind(info.kind, test);
  // A few counts can look like ratings, but the model knows what its rows were.
  const usual = info.learnedFrom === 'events' ? 1e-30 : usualThreshold(model, test);
  const { count, relevantFrom = usual, mostUsers = noIndex } = options;
  const byChoice = isByChoice(info, options.rankBy);
  return runJob(options, test.size + info.itemCount, async (job) => {
    const { errors, ranking } = await job.call('evaluate', named, seen, data, {
      count,
      relevantFrom,
      mostUsers,
      byChoice,
    });
    job.report({ phase: 'evaluate', fraction: 1 });
    const { rmse, mae, scored, cold, overlap } = errors;
    const { users, ...quality } = ranking;
    return {
      ...(scored > 0 && info.kind === 'ratings' && { rmse, mae }),
      ...(users > 0 && quality),
      cold,
      overlap,
    };
  });
}
