import { signal } from '@preact/signals';
import { type Model, type ReadHistory, readHistory } from 'lowrank';
import { counted } from '../../bindings/display/formats.ts';
import type { Values } from '../values.ts';
import { forget, keep, recall } from './storage.ts';
import { Task } from './task.ts';

export interface Choice {
  item: string;
  rating?: number;
  count?: number;
}

/** What the visitor has rated or picked, the latest first. */
export const taste = signal<Choice[]>([]);

/** An export from another site that the visitor has brought, and what came of it. */
export const ownExport = signal<{ file: File; options: Values; read?: ReadHistory } | undefined>(
  undefined,
);
export const importing = new Task();

export function setTaste(value: Choice[]): void {
  taste.value = value;
  if (value.length === 0) {
    ownExport.value = undefined;
    forget('taste');
  } else
    keep('taste', `What you said of ${counted(value.length, 'item')}`, async () => ({ value }));
}

export function choose(choice: Choice): void {
  const before = taste.value;
  const known = before.some(({ item }) => item === choice.item);
  setTaste(
    known ? before.map((each) => (each.item === choice.item ? choice : each)) : [choice, ...before],
  );
}

export const unchoose = (item: string) =>
  setTaste(taste.value.filter((each) => each.item !== item));

/** Far above any one person's export. */
const largestExport = 10e6;

/** Whether the file is from a site that the library knows, and so is one person's and not everyone's. */
export async function isOwnExport(file: File, model: Model): Promise<boolean> {
  if (file.size > largestExport) return false;
  return readHistory(file, model).then(
    ({ report }) => report.site !== undefined,
    () => false,
  );
}

export function importTaste(file: File, model: Model, options: Values = {}): Promise<void> {
  ownExport.value = { file, options };
  return importing.run(async ({ signal }) => {
    const read = await readHistory(file, model, { ...options, signal });
    const imported = new Set(read.history.map(({ item }) => item));
    setTaste([...read.history, ...taste.value.filter(({ item }) => !imported.has(item))]);
    ownExport.value = { file, options, read };
  });
}

export async function restoreTaste(): Promise<void> {
  taste.value = (await recall<Choice[]>('taste')) ?? [];
}
