import { batch, signal } from '@preact/signals';
import {
  type Evaluation,
  type Kind,
  loadModel,
  type Model,
  type Progress,
  saveModel,
} from 'lowrank';
import { counted } from '../../bindings/display/formats.ts';
import { Directory } from '../directory.ts';
import { pause } from '../slices.ts';
import type { Values } from '../values.ts';
import type { Source } from './data.ts';
import { forget, keep, recall } from './storage.ts';
import { setTaste } from './taste.ts';

export type Point = Pick<
  Progress,
  'phase' | 'iteration' | 'loss' | 'validation' | 'trial' | 'ndcg'
>;

/** One training, without its model. */
export interface Run {
  number: number;
  source: Source;
  /** With every default filled in, so that they repeat the run. */
  options: Values;
  /** What was set under "Advanced" at the time. */
  settings: Values;
  /** The names that the user gave its aspects. */
  labels?: readonly string[];
  kind: Kind;
  holdout: Evaluation | null;
  baseline: Evaluation | null;
  popularity: Evaluation | null;
  /** About how many rows were held out. */
  tested: number;
  stopped: boolean;
  rowsUsed: number;
  seconds: number;
  threads: number;
  curve: Point[];
}

/** The model on show: that of a run, or of a file. */
export interface Result {
  model: Model;
  run?: Run;
  fileName?: string;
}

const mostRuns = 20;

export const result = signal<Result | undefined>(undefined);
/** The latest first. */
export const runs = signal<Run[]>([]);

export const users = signal(Directory.empty);
export const items = signal(Directory.empty);

/** Does a step at a time what the first drawing of a large model would do all at once. */
async function putOnShow(next: Result, signal: AbortSignal): Promise<void> {
  const directories = [
    await Directory.of(next.model, 'user'),
    await Directory.of(next.model, 'item'),
  ];
  // The first list for anyone, and the first personal one, each set something up.
  for (const who of [null, ...next.model.users.slice(0, 1)])
    await pause().then(() => next.model.recommend(who));
  await pause();
  signal.throwIfAborted();
  batch(() => {
    // What was said to a model from a file may be on another scale.
    if (result.value?.fileName) setTaste([]);
    [users.value, items.value] = directories;
    result.value = next;
  });
}

export async function showResult(next: Result, signal: AbortSignal): Promise<void> {
  await putOnShow(next, signal);
  keepResult(next);
}

/** For a model with the same users and items as the one on show. */
export function replaceModel(model: Model): void {
  const before = result.value?.run;
  const run = before && { ...before, labels: model.info.labels };
  result.value = { ...result.value, model, run };
  keepResult(result.value);
  if (run) setRuns(runs.value.map((each) => (each.number === run.number ? run : each)));
}

export function dropResult(): void {
  result.value = undefined;
  users.value = items.value = Directory.empty;
  forget('model');
}

function keepResult(next: Result): void {
  const label =
    next.model.info.userCount > 0 ? 'The model, with every user’s history' : 'The model';
  keep('model', label, async () => {
    const model = await saveModel(next.model);
    return { value: { ...next, model }, bytes: model.size };
  });
}

export const addRun = (run: Run) => setRuns([run, ...runs.value].slice(0, mostRuns));

function setRuns(value: Run[]): void {
  runs.value = value;
  keep('runs', `The scores of ${counted(value.length, 'run')}`, async () => ({ value }));
}

export async function restoreResults(signal: AbortSignal): Promise<void> {
  runs.value = (await recall<Run[]>('runs')) ?? [];
  const stored = await recall<Omit<Result, 'model'> & { model: Blob }>('model');
  if (stored)
    await putOnShow({ ...stored, model: await loadModel(stored.model, { signal }) }, signal);
}
