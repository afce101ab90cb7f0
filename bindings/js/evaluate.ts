import { runJob } from './engine/job.ts';
import { LowrankError } from './errors.ts';
import { Model } from './model/model.ts';
import { type EvaluateOptions, evaluateFields } from './options/judging.ts';
import { parseOptions } from './options/parse.ts';
import { type Ratings, ratingsData } from './ratings.ts';

export interface Evaluation {
  /** Root mean squared error of the predicted ratings. Absent if no row could be scored. */
  rmse?: number;
  /** Mean absolute error. */
  mae?: number;
  /** Scored rows whose user or item the model lacks. */
  cold: number;
  /** Rows that the model trained on, which are left out. */
  overlap: number;
}

/** Scores a model on rows that it has not seen. */
export async function evaluate(
  model: Model,
  test: Ratings,
  given?: EvaluateOptions,
): Promise<Evaluation> {
  const { parameters, users, items, seen } = Model.dataOf(model);
  const data = ratingsData(test, 'test');
  const options = parseOptions(evaluateFields, given, 'evaluate');
  if (test.kind !== model.info.kind) {
    throw new LowrankError(
      'WRONG_KIND',
      `The model is of ${model.info.kind}, and the test rows were read as ${test.kind} because ${test.report.kindReason}. Read them with \`kind: '${model.info.kind}'\`.`,
    );
  }
  return runJob(options, async (job) => {
    const { rmse, mae, scored, cold, overlap } = await job.call(
      'evaluate',
      parameters,
      users,
      items,
      seen,
      data,
    );
    job.report({ phase: 'evaluate', fraction: 1 });
    return { ...(scored > 0 && { rmse, mae }), cold, overlap };
  });
}
