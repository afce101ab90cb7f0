import type { Parameters } from '../engine/data.ts';
import { loadServing } from '../engine/serving.ts';
import { FullModel } from '../model/full-model.ts';
import type { ModelInfo } from '../model/info.ts';
import type { Settings } from '../options/training.ts';
import { type Ratings, ratingsData } from '../ratings.ts';
import type { Run } from './steps.ts';

/** The settings that give a run's best model again. */
export function settingsOfBest(settings: Settings, { best }: Run): Settings {
  return 'iterations' in settings ? { ...settings, iterations: best.iteration } : settings;
}

/** @internal */
export async function toModel(
  rows: Ratings,
  settings: Settings,
  run: Run,
  parameters: Parameters,
): Promise<FullModel> {
  const { users, items, byUser } = ratingsData(rows, 'ratings');
  const info: ModelInfo = {
    algorithm: settings.algorithm,
    options: settingsOfBest(settings, run),
    kind: parameters.kind,
    learnedFrom: rows.kind,
    // The largest count would be one user's.
    ...(rows.kind === 'ratings' && { range: rows.range }),
    rank: parameters.items.factors.columns,
    userCount: rows.userCount,
    itemCount: rows.itemCount,
    rowsUsed: rows.size,
    stopped: run.stopped,
    history: run.history,
  };
  return new FullModel(
    { info, named: { parameters, users, items }, seen: byUser },
    await loadServing(),
  );
}
