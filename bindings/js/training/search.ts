import { runJob } from '../engine/job.ts';
import { fits } from '../engine/memory.ts';
import { LowrankError } from '../errors.ts';
import type { FullModel } from '../model/full-model.ts';
import type { Iteration } from '../model/info.ts';
import type { RunOptions } from '../options/running.ts';
import { modelKind, type Settings } from '../options/training.ts';
import type { Split } from '../split.ts';
import { needToTrain } from './memory.ts';
import type { Space } from './spaces.ts';
import { iterationsOf, meritOf, type Run, setRows, takeSteps } from './steps.ts';
import { attachTables } from './tables.ts';
import { settingsOfBest, toModel } from './to-model.ts';
import type { Point } from './walk.ts';

/** One setting's best result on the hold-out. One that diverged has neither measure. */
export interface Trial {
  options: Settings;
  rmse?: number;
  ndcg?: number;
  /** It trailed the best, and was ended while it was still gaining. */
  cut?: true;
}

/** @internal */
export interface Found {
  point: Point;
  settings: Settings;
  trials: Trial[];
  /** The best trial's model, marked as stopped. Only where there is a `stop` that might need it. */
  fallback?: FullModel;
}

/** The share of the time that a search takes beside the last fit, roughly. */
export const searchShare = 0.85;

/** Enough to tell settings apart, for a method that is not scored as it goes. */
const shortTrial = 4;
const usualTrials = 15;
/** A smaller gain is as likely to be noise. */
const leastGain = { events: 0.002, ratings: 0.0002 };

const rateOf = (settings: Settings) => ('learningRate' in settings ? settings.learningRate : 1);

/** Whether a run, halfway to where the best one peaked, would trail it even at its present pace. */
function trails(
  history: Iteration[],
  settings: Settings,
  best?: { settings: Settings; run: Run },
): boolean {
  if (!best) return false;
  const { iteration, validation = 0 } = best.run.best;
  // A smaller step takes that much longer to get as far.
  const horizon = iteration * Math.max(1, rateOf(best.settings) / rateOf(settings));
  if (history.length < Math.max(3, horizon / 2)) return false;
  const [before, now] = history.slice(-2).map((step) => step.validation ?? 0);
  return (
    now - Math.max(10, horizon - history.length) * Math.max(0, before - now) > 1.02 * validation
  );
}

function unlessDiverged(error: unknown): undefined {
  if (!(error instanceof LowrankError && error.code === 'DIVERGED')) throw error;
}

/**
 * Walks a space for the settings that do best on a hold-out. The rows cross into the engine once.
 * @internal
 */
export function search(
  { training, test }: Split,
  usual: Pick<Settings, 'algorithm'>,
  space: Space,
  options: RunOptions & { stop?: AbortSignal },
): Promise<Found> {
  const { stop } = options;
  const kind = modelKind(usual.algorithm, training.kind);
  return runJob(options, training.size, async (job) => {
    await setRows(job, usual, training, test);
    const attachments = await attachTables(job, training, usual.algorithm);
    const shape = {
      ...training,
      meanLogCount: kind === 'events' ? await job.call('meanLogCount') : 0,
    };
    const points = space.points(shape);
    const trials = new Map<string, Trial>();
    let best: { point: Point; settings: Settings; run: Run } | undefined;
    let toBeat = Number.NEGATIVE_INFINITY;

    const attempt = async (point: Point): Promise<boolean> => {
      let settings = space.settingsAt(point, shape);
      if (!space.watched && iterationsOf(settings) > shortTrial)
        settings = { ...settings, iterations: shortTrial } as Settings;
      // A step along what was given, or against a limit, changes nothing.
      const key = JSON.stringify(settings);
      if (trials.has(key) || (best && !fits(needToTrain(settings, training, 2)))) return false;
      const running = takeSteps(job, training, settings, {
        stop,
        score: space.watched ? 'always' : 'last',
        toBeat,
        hopeless: (history) => trails(history, settings, best),
      });
      const run = await (best ? running.catch(unlessDiverged) : running);
      const score = run?.best.validation ?? 0;
      const trial = run
        ? {
            options: settingsOfBest(settings, run),
            [kind === 'events' ? 'ndcg' : 'rmse']: score,
            ...(run.cut && { cut: true as const }),
          }
        : { options: settings };
      trials.set(key, trial);
      const improved = run !== undefined && meritOf(kind, score) > toBeat;
      if (improved)
        [best, toBeat] = [{ point, settings, run }, meritOf(kind, score) + leastGain[kind] * score];
      job.report({
        phase: 'search',
        fraction: Math.min(trials.size / usualTrials, 0.95),
        trial: trials.size,
        ...trial,
      });
      return improved;
    };
    for (let next = points.next(); !next.done && !(best && stop?.aborted); )
      next = points.next(await attempt(next.value));

    const { point, settings, run } = best as NonNullable<typeof best>;
    const fallback =
      stop &&
      (await toModel(
        training,
        settings,
        { ...run, stopped: true },
        await job.call('keptTrial'),
        attachments,
      ));
    return {
      point,
      settings: settingsOfBest(settings, run),
      trials: [...trials.values()],
      fallback,
    };
  });
}
