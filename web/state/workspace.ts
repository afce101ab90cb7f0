// What the user does to the data, and what that means for all that was made from it.

import { batch, signal } from '@preact/signals';
import { loadModel } from 'lowrank';
import { goTo } from '../steps.ts';
import type { Values } from '../values.ts';
import {
  dataset,
  input,
  keepInput,
  noInput,
  preview,
  readInput,
  reading,
  recallInput,
  tables,
} from './data.ts';
import {
  type DataFile,
  type Input,
  isPlainlyNames,
  oneRowEach,
  type Role,
  withFiles,
} from './files.ts';
import { look } from './focus.ts';
import { forgetPageFiles } from './offline.ts';
import { dropResult, restoreResults, result, runs, showResult } from './results.ts';
import { forgetAll } from './storage.ts';
import { Task } from './task.ts';
import { importing, importTaste, isOwnExport, restoreTaste, setTaste } from './taste.ts';
import { settings, training } from './training.ts';

/** Looking through new files, opening a saved model, or bringing back the last visit's work. */
export const opening = new Task();

/** The files as they last were read, to go back to from some that cannot be. */
export const lastRead = signal<Input | undefined>(undefined);

async function change(next: Input, signal: AbortSignal): Promise<void> {
  training.cancel();
  const kind = dataset.value?.ratings.kind;
  input.value = next;
  await readInput();
  signal.throwIfAborted();
  const [data, run] = [dataset.value, result.value?.run];
  if (!reading.failure.value) lastRead.value = data && input.value;
  // A file that cannot be read costs nothing: the earlier ones stay kept, and so does their model.
  if (data || !lastRead.value) keepInput();
  if (!data || oneRowEach(data.ratings)) return;
  // A method for ratings cannot learn from purchases.
  if (kind !== data.ratings.kind) settings.value = {};
  if (JSON.stringify(run?.source.ratings) === JSON.stringify(data.source.ratings) && run) return;
  // A model from a file was not made from these rows, and stays until another is trained.
  if (result.value?.fileName) return;
  dropResult();
  setTaste([]);
}

export const changeTo = (next: Input) => opening.run(({ signal }) => change(next, signal));

export function addFiles(files: File[]): Promise<void> {
  const saved = files.find(({ name }) => /\.(lowrank|safetensors)$/i.test(name));
  const others = files.filter((file) => file !== saved);
  return opening.run(async ({ signal }) => {
    const shown = result.value?.model;
    if (shown && files.length === 1 && !saved && (await isOwnExport(files[0], shown))) {
      goTo('try');
      return importTaste(files[0], shown);
    }
    if (others.length > 0) {
      const next = await withFiles(input.value, others, dataset.value?.ratings);
      signal.throwIfAborted();
      await change(next, signal);
      const [{ file }, ...rest] = next.files;
      if (
        reading.failure.value &&
        rest.length === 0 &&
        (await isPlainlyNames(file)) &&
        !signal.aborted
      )
        await change({ sample: false, files: [{ file, role: 'table', options: {} }] }, signal);
    }
    if (!saved) return;
    const model = await loadModel(saved, { signal });
    training.cancel();
    look({ tab: 'users' });
    await showResult({ model, fileName: saved.name }, signal);
    setTaste([]);
  });
}

export const openSample = () => changeTo({ sample: true, files: [] });

export function setOptions(target: DataFile, options: Values): Promise<void> {
  const files = input.value.files.map((each) => (each === target ? { ...each, options } : each));
  return changeTo({ ...input.value, files });
}

/** Each role has one file, so any that had this one is no longer used. */
export function setRole(target: DataFile, role: Role): Promise<void> {
  const files = input.value.files.map((each): DataFile => {
    // Ratings and tables take different options.
    if (each === target) return { file: each.file, role, options: {} };
    return each.role === role ? { ...each, role: 'unused' } : each;
  });
  return changeTo({ sample: input.value.sample && role !== 'ratings', files });
}

export function removeFile(target: DataFile): Promise<void> {
  const before = lastRead.value;
  // To remove a new file that could not be read is to undo adding it.
  if (before && target.role === 'ratings' && !before.files.some(({ file }) => file === target.file))
    return changeTo(before);
  return changeTo({ ...input.value, files: input.value.files.filter((each) => each !== target) });
}

/** Brings back the last visit's work, unless the user starts on something else first. */
export function restore(): Promise<void> {
  return opening.run(async ({ signal }) => {
    const restoreInput = async () => {
      const stored = await recallInput();
      if (!stored || signal.aborted) return;
      input.value = stored;
      await readInput();
      if (dataset.value) lastRead.value = input.value;
    };
    await Promise.all([restoreInput(), restoreTaste(), restoreResults(signal)]);
    if (!signal.aborted) settings.value = result.value?.run?.settings ?? settings.value;
  });
}

export async function clearEverything(): Promise<void> {
  batch(() => {
    for (const task of [opening, reading, training, importing]) task.cancel();
    input.value = noInput;
    dataset.value = preview.value = lastRead.value = undefined;
    dropResult();
    tables.value = new Map();
    runs.value = [];
    setTaste([]);
    settings.value = {};
  });
  await Promise.all([forgetAll(), forgetPageFiles()]);
}
