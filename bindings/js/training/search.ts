import type { Parameters } from '../engine/data.ts';
import { runJob } from '../engine/job.ts';
import type { Iteration } from '../model/info.ts';
import type { RunOptions } from '../options/running.ts';
import { type Ratings, ratingsData } from '../ratings.ts';
import { split } from '../split.ts';
import {
  type IalsSettings,
  type OpenIals,
  type Point,
  searchFraction,
  searchPoints,
  settingsAt,
  startingPoint,
} from './ials-search.ts';
import { takeSteps } from './steps.ts';

/** With fewer rows, a hold-out would tell more of chance than of the settings. */
const fewestRows = 500;
const trialIterations = 4;
const judging = { count: 10, relevantFrom: -Number.MAX_VALUE, mostUsers: 3000 };
/** A smaller gain is as likely to be noise. */
const leastGain = 1.002;

/** @internal */
export interface Trial {
  rows: Ratings;
  settings: IalsSettings;
  history: Iteration[];
  parameters: Parameters;
}

/**
 * Finds the point that ranks a hold-out best. If `stop` ends the search, it gives the best trial.
 * @internal
 */
export async function search(
  ratings: Ratings,
  given: OpenIals,
  options: RunOptions & { stop?: AbortSignal },
): Promise<{ point: Point } | { stoppedAt: Trial }> {
  const { signal, threads, stop } = options;
  // Too little to learn from is better spent on neighbours than shrunk to popularity.
  if (ratings.size < fewestRows)
    return { point: { ...startingPoint({ ...ratings, meanLogCount: 0 }), penalty: 0.6 } };
  const { training, test } = await split(ratings, { seed: given.seed, signal, threads });
  const { byUser, range, users, items } = ratingsData(training, 'training');
  return runJob(options, async (job) => {
    await job.call('setRows', byUser, 'events', range);
    await job.call('startTrials', users, items, ratingsData(test, 'test'), judging);
    const shape = { ...training, meanLogCount: await job.call('meanLogCount') };
    const points = searchPoints(shape);
    const tried = new Set<string>();
    let best: Omit<Trial, 'parameters'> | undefined;
    let toBeat = -1;
    for (let next = points.next(); ; ) {
      if (next.done) return { point: next.value };
      if (best && stop?.aborted)
        return { stoppedAt: { ...best, parameters: await job.call('keptTrial') } };
      const settings = settingsAt(next.value, shape, {
        ...given,
        iterations: Math.min(given.iterations, trialIterations),
      });
      let improved = false;
      // A step along what was given, or against a limit, changes nothing.
      if (!tried.has(JSON.stringify(settings))) {
        tried.add(JSON.stringify(settings));
        const history = await takeSteps(job, settings, { stop });
        const ndcg = await job.call('scoreTrial', toBeat);
        improved = ndcg > toBeat;
        if (improved) [best, toBeat] = [{ rows: training, settings, history }, ndcg * leastGain];
        job.report({
          phase: 'search',
          fraction: searchFraction(tried.size),
          trial: tried.size,
          options: settings,
          ndcg,
        });
      }
      next = points.next(improved);
    }
  });
}
