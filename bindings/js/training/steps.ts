import type { Job } from '../engine/job.ts';
import type { Iteration } from '../model/info.ts';
import type { Settings } from '../options/training.ts';

/** With nobody watching, steps go in batches: a round trip takes as long as a small sweep. */
const batchMilliseconds = 50;

export const iterationsOf = (settings: Settings) =>
  'iterations' in settings ? settings.iterations : 1;

/**
 * Trains on the job's rows until done or stopped, for at least one iteration.
 * @internal
 */
export async function takeSteps(
  job: Job,
  settings: Settings,
  { stop, onStep }: { stop?: AbortSignal; onStep?: (step: Iteration) => void },
): Promise<Iteration[]> {
  await job.call('startTraining', settings);
  const iterations = iterationsOf(settings);
  const history: Iteration[] = [];
  do {
    const milliseconds = stop || onStep ? 0 : batchMilliseconds;
    for (const loss of await job.call('step', iterations - history.length, milliseconds)) {
      const step = { iteration: history.length + 1, loss };
      history.push(step);
      onStep?.(step);
    }
  } while (history.length < iterations && !stop?.aborted);
  return history;
}
