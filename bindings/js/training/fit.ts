import type { RatingsData } from '../engine/data.ts';
import { type Job, runJob } from '../engine/job.ts';
import { loadServing } from '../engine/serving.ts';
import type { FullModel } from '../model/full-model.ts';
import type { Iteration } from '../model/info.ts';
import { Model } from '../model/model.ts';
import type { Resolved } from '../options/field.ts';
import type { Settings, trainFields } from '../options/training.ts';
import { Ratings, ratingsData } from '../ratings.ts';
import { checkNoneLost } from './continuing.ts';
import { ialsSettingsAt, type OpenIals, unsearchedPoint } from './ials-space.ts';
import { isOpen } from './plan.ts';
import { iterationsOf, setRows, takeSteps } from './steps.ts';
import { attachTables } from './tables.ts';
import { toModel } from './to-model.ts';
import type { Point } from './walk.ts';

export type Options = Resolved<typeof trainFields>;

/** The model's own rows, with the new ones in place of any of the same pair. */
async function withStoredRows(job: Job, model: Model, added: Ratings): Promise<Ratings> {
  await checkNoneLost(job, Model.dataOf(model), ratingsData(added, 'ratings'));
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
  return new Ratings(await job.call('update', stored, ratingsData(added, 'ratings')), added);
}

/**
 * One training on these rows. Open settings are taken from `point`, or else from the rows' shape.
 * @internal
 */
export function fit(
  ratings: Ratings,
  planned: Settings | OpenIals,
  options: Options,
  point?: Point,
): Promise<FullModel> {
  const { startFrom, stop, onProgress, validation } = options;
  const test = validation instanceof Ratings ? validation : undefined;
  return runJob(options, ratings.size + (startFrom?.info.rowsUsed ?? 0), async (job) => {
    // Loaded meanwhile. If that fails, it is tried again at the end.
    loadServing().catch(() => {});
    const rows = startFrom ? await withStoredRows(job, startFrom, ratings) : ratings;
    await setRows(job, planned, rows, test);
    const { users, items } = ratingsData(rows, 'ratings');
    const start = startFrom && Model.dataOf(startFrom);
    if (start) await job.call('continueFrom', start.named, users, items);
    const attachments = await attachTables(job, rows, planned.algorithm, {
      user: options.userAttributes === null ? undefined : start?.tables?.user,
      item: options.itemAttributes === null ? undefined : start?.tables?.item,
    });
    const shape = { ...rows, meanLogCount: isOpen(planned) ? await job.call('meanLogCount') : 0 };
    const settings = isOpen(planned)
      ? ialsSettingsAt(point ?? unsearchedPoint(shape), shape, planned)
      : planned;

    const iterations = iterationsOf(settings);
    const onStep = (step: Iteration) =>
      job.report({ phase: 'train', fraction: step.iteration / iterations, iterations, ...step });
    const run = await takeSteps(job, rows, settings, {
      stop,
      onStep: onProgress && onStep,
      score: test && 'always',
    });
    const model = await toModel(
      rows,
      settings,
      run,
      await job.call(test ? 'keptTrial' : 'snapshot'),
      attachments,
    );
    const labels = start?.info.labels;
    return labels ? Model.withInfo(model, { labels }) : model;
  });
}

/**
 * Fits every row after a first model of some of them. A `stop` gives that one instead, since it is
 * better than a refit that was cut short.
 * @internal
 */
export async function refitOr(
  first: FullModel | undefined,
  stop: AbortSignal | undefined,
  refit: () => Promise<FullModel>,
): Promise<FullModel> {
  const model = first && stop?.aborted ? undefined : await refit();
  if (model && !(first && model.info.stopped)) return model;
  return Model.withInfo(first as FullModel, { stopped: true });
}
