import { signal } from '@preact/signals';
import { optionCatalog, type Progress, trainAndScore } from 'lowrank';
import type { Values } from '../values.ts';
import { dataset } from './data.ts';
import { addRun, type Point, type Run, runs, showResult } from './results.ts';
import { Task } from './task.ts';

export const training = new Task();
/** What is set under "Advanced". */
export const settings = signal<Values>({});
/** Grows in place; `training.progress` says when. */
export const live = signal({ curve: [] as Point[], startedAt: 0 });
export const stopping = signal(false);

let stop = new AbortController();

export function stopTraining(): void {
  stopping.value = true;
  stop.abort();
}

export function startTraining(given: Values = settings.value): Promise<void> {
  stop = new AbortController();
  stopping.value = false;
  const curve: Point[] = [];
  const startedAt = performance.now();
  live.value = { curve, startedAt };
  return training.run(async (running) => {
    if (!dataset.value) return;
    const { source, ratings, ...attributes } = dataset.value;
    const onProgress = (progress: Progress) => {
      const { phase, iteration, loss, validation, trial, ndcg } = progress;
      if (iteration ?? trial) curve.push({ phase, iteration, loss, validation, trial, ndcg });
      running.onProgress(progress);
    };
    const { model, holdout, baseline, popularity } = await trainAndScore(ratings, {
      ...given,
      ...attributes,
      ...running,
      onProgress,
      stop: stop.signal,
    });
    const { options, kind, stopped, rowsUsed } = model.info;
    const { testFraction } = given;
    const share = Number(testFraction ?? optionCatalog.calls.trainAndScore.testFraction.default);
    const run = {
      number: (runs.value[0]?.number ?? 0) + 1,
      source,
      options: { ...options, ...(testFraction !== undefined && { testFraction }) },
      settings: settings.value,
      kind,
      holdout,
      baseline,
      popularity,
      tested: Math.max(1, Math.round(share * ratings.size)),
      stopped,
      rowsUsed,
      seconds: (performance.now() - startedAt) / 1000,
      threads: training.progress.value?.threads ?? 1,
      curve,
    };
    // The same run gives the same aspects, so they keep their names.
    const recipe = (each: Pick<Run, 'source' | 'options'>) =>
      JSON.stringify([each.source, each.options]);
    const labels = runs.value.find((each) => each.labels && recipe(each) === recipe(run))?.labels;
    const named = { ...run, labels };
    await showResult(
      { model: labels ? model.withLabels(labels) : model, run: named },
      running.signal,
    );
    addRun(named);
  });
}
