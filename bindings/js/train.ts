import { runJob } from './engine/job.ts';
import { loadServing } from './engine/serving.ts';
import { LowrankError } from './errors.ts';
import type { Iteration, ModelInfo } from './model/info.ts';
import { Model } from './model/model.ts';
import { parseTrainOptions } from './options/settings.ts';
import type { TrainOptions } from './options/training.ts';
import { type Ratings, ratingsData } from './ratings.ts';

/** With nobody watching, steps go in batches: a round trip takes as long as a small sweep. */
const batchMilliseconds = 50;

/** Trains a model on every row. With no options it needs no tuning. */
export async function train(ratings: Ratings, given?: TrainOptions): Promise<Model> {
  const { byUser, range, users, items } = ratingsData(ratings, 'ratings');
  const { options, settings } = parseTrainOptions(ratings, given, {});
  if (ratings.kind === 'events') {
    throw new LowrankError(
      'WRONG_KIND',
      `The algorithm '${settings.algorithm}' predicts ratings, and these rows were read as events because ${ratings.report.kindReason}. If they are ratings, read them with \`kind: 'ratings'\`.`,
    );
  }
  const { iterations } = settings;
  const watched = options.onProgress || options.stop;
  return runJob(options, async (job) => {
    const [, startServing] = await Promise.all([
      job.call('startTraining', byUser, range, settings),
      loadServing(),
    ]);
    const history: Iteration[] = [];
    do {
      const losses = await job.call(
        'step',
        iterations - history.length,
        watched ? 0 : batchMilliseconds,
      );
      for (const loss of losses) {
        const iteration = history.length + 1;
        history.push({ iteration, loss });
        job.report({
          phase: 'train',
          fraction: iteration / iterations,
          iteration,
          iterations,
          loss,
        });
      }
    } while (history.length < iterations && !options.stop?.aborted);

    const info: ModelInfo = {
      algorithm: settings.algorithm,
      options: { ...settings, iterations: history.length },
      kind: ratings.kind,
      range: ratings.range,
      userCount: ratings.userCount,
      itemCount: ratings.itemCount,
      rowsUsed: ratings.size,
      stopped: history.length < iterations,
      history,
    };
    const parameters = await job.call('snapshot');
    return new Model({ info, parameters, users, items, seen: byUser }, startServing);
  });
}
