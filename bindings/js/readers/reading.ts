import { type Job, runJob } from '../engine/job.ts';
import { LowrankError, show } from '../errors.ts';
import type { Fields } from '../options/field.ts';
import { parseOptions } from '../options/parse.ts';
import type { AnyReadOptions } from '../options/reading.ts';
import { type OpenSource, openSource } from '../sources/source.ts';
import { discard } from '../sources/streams.ts';
import { withChoices } from './choices.ts';
import type { FileRole } from './containers/archive.ts';
import type { InputColumns } from './objects.ts';
import { type OpenTable, openTable } from './open-table.ts';

/** What sets one public reading call apart from the others. */
export interface Reading<Result> {
  name: string;
  fields: Fields;
  /** What it looks for in a zip. */
  role?: FileRole;
  /** If it takes rows in memory: how to open a source that is such, and the options that they have. */
  inMemory?: { open(source: unknown): OpenTable | undefined; fields: Fields };
  read(job: Job, table: OpenTable, options: AnyReadOptions): Promise<Result>;
}

/** Says which sheet a failure is about, and offers the others. */
function inSheet(error: unknown, { file: { sheet, sheets = [] } }: OpenTable): unknown {
  if (!(error instanceof LowrankError) || sheets.length < 2) return error;
  const offers = sheets
    .filter((name) => name !== sheet)
    .slice(0, 8)
    .map((name) => `\`sheet: ${JSON.stringify(name)}\``);
  const more = ` That is in the sheet ${show(sheet)}. For another, pass ${offers.join(' or ')}.`;
  return new LowrankError(error.code, error.message + more);
}

/** It errs high for a file, since training would have to start the engine anew for threads. */
function likelyRows(source: unknown, opened?: OpenSource): number | undefined {
  if (opened) return opened.size && opened.size / 12;
  return Array.isArray(source) ? source.length : (source as Partial<InputColumns>).users?.length;
}

/** Runs a public reading call. However it ends, the source and any second worker are closed. */
export async function runReading<Result>(
  reading: Reading<Result>,
  source: unknown,
  given?: object,
): Promise<Result> {
  const { name, role, inMemory } = reading;
  let { fields } = reading;
  const ending = new AbortController();
  const end = () => ending.abort(signal?.reason);
  let signal: AbortSignal | undefined;
  try {
    let options: AnyReadOptions = parseOptions(fields, given, name);
    signal = options.signal;
    signal?.throwIfAborted();
    signal?.addEventListener('abort', end);
    const opened = await openSource(source, ending.signal);
    const memory = opened ? undefined : inMemory?.open(source);
    if (inMemory && memory) {
      fields = inMemory.fields;
      options = parseOptions(fields, given, `${name} for rows in memory`);
    } else if (!opened) {
      const more = inMemory ? 'a path, rows or columns' : 'or a path';
      throw new LowrankError(
        'INVALID_ARGUMENT',
        `${name} takes a file, bytes, a stream, a URL, ${more}, not ${show(source)}.`,
      );
    }
    const settings = { ...options, role, signal: ending.signal };
    const blob = source instanceof Blob ? source : undefined;
    // The file is opened while the engine starts.
    const opening = opened
      ? openTable(opened, settings, blob)
      : Promise.resolve(memory as OpenTable);
    opening.catch(() => {});
    return await runJob(options, likelyRows(source, opened) ?? Infinity, async (job) => {
      const table = await opening;
      return reading.read(job, table, options).catch((error) => {
        throw inSheet(error, table);
      });
    });
  } catch (error) {
    discard(source);
    throw withChoices(error, fields, { ...given });
  } finally {
    signal?.removeEventListener('abort', end);
    end();
  }
}
