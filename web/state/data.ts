import { batch, signal } from '@preact/signals';
import {
  type Attributes,
  matchAttributes,
  previewTable,
  type Ratings,
  readAttributes,
  readRatings,
  sampleRatings,
  type TablePreview,
} from 'lowrank';
import type { Values } from '../values.ts';
import { type DataFile, type Input, type Role, sideOf } from './files.ts';
import { forget, keep, recall } from './storage.ts';
import { type Running, Task } from './task.ts';

/** Enough to read the same data again. With no `ratings`, it is the sample. */
export type Source = Partial<
  Record<Role, { name: string; size: number; modified: number; options: Values }>
>;

export interface Dataset {
  source: Source;
  ratings: Ratings;
  itemAttributes?: Attributes;
  userAttributes?: Attributes;
}

/** What came of a file of names and attributes. */
export interface Table {
  attributes?: Attributes;
  /** How many of its ids the ratings have. */
  matched?: number;
  failure?: Error;
}

export const noInput: Input = { sample: false, files: [] };
export const input = signal(noInput);
export const dataset = signal<Dataset | undefined>(undefined);
export const tables = signal(new Map<File, Table>());
export const preview = signal<{ file: File; cells: TablePreview } | undefined>(undefined);
export const reading = new Task();

export const fileFor = (role: Role) => input.value.files.find((each) => each.role === role);

export function sourceName({ ratings, items, users }: Source): string {
  return [ratings?.name ?? 'the synthetic sample', items?.name, users?.name]
    .filter(Boolean)
    .join(' + ');
}

/** So that adding a table of names does not read a large file again. */
const alreadyRead = new WeakMap<DataFile, Ratings>();

async function readMain(main: DataFile, running: Running): Promise<Ratings> {
  const { file, options } = main;
  const { signal } = running;
  // First, so that it is there to look at if the reading fails.
  const cells = await previewTable(file, { ...options, signal }).catch(() => undefined);
  signal.throwIfAborted();
  preview.value = cells && { file, cells };
  const ratings = alreadyRead.get(main) ?? (await readRatings(file, { ...options, ...running }));
  alreadyRead.set(main, ratings);
  return ratings;
}

/** Reads the tables, and gives a side to those that have none yet. One that fails is left out. */
async function readTables(ratings: Ratings, signal: AbortSignal) {
  const found = new Map<File, Table>();
  const files = [...input.value.files];
  for (const [place, entry] of files.entries()) {
    if (entry.role === 'ratings' || entry.role === 'unused') continue;
    try {
      const attributes = await readAttributes(entry.file, { ...entry.options, signal });
      const shared = await matchAttributes(attributes, ratings);
      const side =
        entry.role === 'table' ? sideOf(entry.file, attributes, shared, ratings) : entry.role;
      const role = files.some((other) => other !== entry && other.role === side) ? 'unused' : side;
      files[place] = { ...entry, role };
      found.set(entry.file, { attributes, matched: role === 'unused' ? undefined : shared[role] });
    } catch (failure) {
      found.set(entry.file, { failure: failure as Error });
    }
  }
  signal.throwIfAborted();
  return { found, files };
}

export function readInput(): Promise<void> {
  dataset.value = undefined;
  return reading.run(async (running) => {
    const main = fileFor('ratings');
    if (!main && !input.value.sample) return;
    const ratings = await (main ? readMain(main, running) : sampleRatings(running));
    const { found, files } = await readTables(ratings, running.signal);
    const data: Dataset = { source: {}, ratings };
    for (const { file, role, options } of files) {
      const { attributes, matched } = found.get(file) ?? {};
      if (role !== 'ratings' && !matched) continue;
      data.source[role] = {
        name: file.name,
        size: file.size,
        modified: file.lastModified,
        options,
      };
      if (role !== 'ratings')
        data[role === 'items' ? 'itemAttributes' : 'userAttributes'] = attributes;
    }
    batch(() => {
      input.value = { ...input.value, files };
      tables.value = found;
      dataset.value = data;
    });
  });
}

const copies = new WeakMap<File, File>();

/** A browser may store only the path of a chosen file, which is no use once that has been edited. */
async function copied(entry: DataFile): Promise<DataFile> {
  const { name, lastModified } = entry.file;
  const file =
    copies.get(entry.file) ??
    new File([await new Response(entry.file.stream()).blob()], name, { lastModified });
  copies.set(entry.file, file);
  return { ...entry, file };
}

export function keepInput(): Promise<void> {
  const { sample, files } = input.value;
  if (!sample && files.length === 0) return forget('data');
  const names = files.map(({ file }) => file.name).join(', ');
  return keep('data', names ? `A copy of ${names}` : 'That you chose the sample', async () => ({
    value: { sample, files: await Promise.all(files.map(copied)) },
    bytes: names ? files.reduce((total, { file }) => total + file.size, 0) : undefined,
  }));
}

export const recallInput = () => recall<Input>('data');
