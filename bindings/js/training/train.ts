import type { Parameters, RatingsData } from '../engine/data.ts';
import { type Job, runJob } from '../engine/job.ts';
import { loadServing } from '../engine/serving.ts';
import { FullModel } from '../model/full-model.ts';
import type { Iteration, ModelInfo } from '../model/info.ts';
import { Model } from '../model/model.ts';
import { modelKinds, type Settings, type TrainOptions } from '../options/training.ts';
import { Ratings, ratingsData } from '../ratings.ts';
import { type OpenIals, type Point, settingsAt } from './ials-search.ts';
import { isOpen, type OpenSettings, planTraining } from './plan.ts';
import { stretch } from './progress.ts';
import { search } from './search.ts';
import { iterationsOf, takeSteps } from './steps.ts';

/** The share of the time that a search takes, roughly. */
const searchShare = 0.85;

interface Fit {
  rows: Ratings;
  settings: Settings;
  history: Iteration[];
  parameters: Parameters;
}

async function toModel(
  { rows, settings, history, parameters }: Fit,
  stopped: boolean,
): Promise<FullModel> {
  const { users, items, byUser } = ratingsData(rows, 'ratings');
  const { kind } = parameters;
  const info: ModelInfo = {
    algorithm: settings.algorithm,
    options: 'iterations' in settings ? { ...settings, iterations: history.length } : settings,
    kind,
    learnedFrom: rows.kind,
    // The largest count would be one user's.
    ...(kind === 'ratings' && { range: rows.range }),
    userCount: rows.userCount,
    itemCount: rows.itemCount,
    rowsUsed: rows.size,
    stopped,
    history,
  };
  return new FullModel(
    { info, named: { parameters, users, items }, seen: byUser },
    await loadServing(),
  );
}

/** The model's own rows, with the new ones in place of any of the same pair. */
async function withStoredRows(job: Job, model: Model, added: Ratings): Promise<Ratings> {
  const { info, named, seen } = Model.dataOf(model);
  const [low, high] = info.range ?? added.range;
  const { users, items } = named;
  const stored: RatingsData = {
    kind: info.learnedFrom,
    range: { low, high },
    users,
    items,
    byUser: seen,
    times: new Float64Array(),
    sequence: new Uint32Array(),
  };
  return new Ratings(await job.call('update', stored, ratingsData(added, 'ratings')), added.report);
}

function needsSearch(settings: OpenSettings, { range }: Ratings): settings is OpenIals {
  // With no count above 1, the confidence has no effect.
  const open = Object.entries(settings).filter(([, value]) => value === undefined);
  return open.some(([name]) => name !== 'confidence' || range[1] > 1);
}

/** Trains a model on every row. With no options it needs no tuning. */
export async function train(ratings: Ratings, given?: TrainOptions): Promise<FullModel> {
  const { options, settings: open } = planTraining(ratings, given, {});
  const { startFrom, stop } = options;
  let { onProgress } = options;
  let point: Point = { factors: 0, penalty: 0, unobserved: 0, confidence: 0 };
  if (needsSearch(open, ratings)) {
    const found = await search(ratings, open, {
      ...options,
      onProgress: stretch(onProgress, 0, searchShare),
    });
    if ('stoppedAt' in found) return toModel(found.stoppedAt, true);
    point = found.point;
    onProgress = stretch(onProgress, searchShare, 1);
  }

  return runJob({ ...options, onProgress }, async (job) => {
    // Loaded meanwhile. If that fails, it is tried again below.
    loadServing().catch(() => {});
    const rows = startFrom ? await withStoredRows(job, startFrom, ratings) : ratings;
    const { byUser, range, users, items } = ratingsData(rows, 'ratings');
    await job.call('setRows', byUser, modelKinds[open.algorithm], range);
    if (startFrom) await job.call('continueFrom', Model.dataOf(startFrom).named, users, items);
    const settings = isOpen(open)
      ? settingsAt(
          point,
          { ...rows, meanLogCount: await job.call('meanLogCount') },
          open as OpenIals,
        )
      : (open as Settings);

    const iterations = iterationsOf(settings);
    const onStep = (step: Iteration) =>
      job.report({ phase: 'train', fraction: step.iteration / iterations, iterations, ...step });
    const history = await takeSteps(job, settings, { stop, onStep: onProgress && onStep });
    return toModel(
      { rows, settings, history, parameters: await job.call('snapshot') },
      history.length < iterations,
    );
  });
}
