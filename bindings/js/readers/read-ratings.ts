import { type Attributes, attributesData } from '../attributes.ts';
import type { RatingsData } from '../engine/data.ts';
import type { Job } from '../engine/job.ts';
import { LowrankError } from '../errors.ts';
import {
  type AnyReadOptions,
  type ReadOptions,
  readFields,
  rowFields,
} from '../options/reading.ts';
import { Ratings } from '../ratings.ts';
import type { ByteSource } from '../sources/source.ts';
import { bestFor } from './containers/archive.ts';
import type { ZipEntry } from './containers/zip.ts';
import { feed } from './feed.ts';
import { ratingsInMemory } from './in-memory.ts';
import type { InputColumns, InputRow } from './objects.ts';
import { type OpenTable, openTable } from './open-table.ts';
import { attributesOf } from './read-attributes.ts';
import { runReading } from './reading.ts';
import { type CompanionReport, toReport } from './report.ts';

/** A file in any form, or rows or columns in memory. */
export type RatingsSource = ByteSource | Iterable<InputRow> | InputColumns;

async function readEntry(job: Job, entry: ZipEntry, options: AnyReadOptions): Promise<Attributes> {
  const { signal, encoding } = options;
  const ending = new AbortController();
  const quiet: Job = { ...job, report: () => signal?.throwIfAborted() };
  try {
    const table = await openTable({ chunks: entry.open() }, { encoding, signal: ending.signal });
    Object.assign(table.file, { packing: 'zip', entry: entry.name });
    return await attributesOf(quiet, table, {});
  } catch (error) {
    // The titles of MovieLens 100K and 1M are in Latin-1, and later sets keep the name but not that.
    const old = /(^|\/)(u\.item|movies\.dat)$/.test(entry.name) && !encoding;
    if (!old || (error as LowrankError).code !== 'NOT_TEXT') throw error;
    return await readEntry(job, entry, { signal, encoding: 'latin1' });
  } finally {
    ending.abort();
  }
}

/** The tables of items and users beside the ratings. One that cannot be used costs no ratings. */
async function readCompanions(
  job: Job,
  table: OpenTable,
  ratings: RatingsData,
  options: AnyReadOptions,
) {
  const found: Partial<Record<'items' | 'users', Attributes>> = {};
  const reports: CompanionReport[] = [];
  for (const role of ['items', 'users'] as const) {
    const [entry, other] = bestFor(role, table.archive ?? []);
    if (!entry || other || entry.name === table.file.entry) continue;
    let problem: string | undefined;
    try {
      const attributes = await readEntry(job, entry, options);
      const shared = await job.call(
        'countShared',
        attributesData(attributes, role).ids,
        ratings[role],
      );
      if (shared > 0) found[role] = attributes;
      else problem = `None of its ids is among the ${role} of the ratings.`;
    } catch (error) {
      if (!(error instanceof LowrankError)) throw error;
      problem = error.message;
    }
    reports.push({ entry: entry.name, role, ...(problem && { problem }) });
  }
  return { ...found, reports };
}

async function read(job: Job, table: OpenTable, options: AnyReadOptions): Promise<Ratings> {
  await feed(job, 'Reader', table, options);
  const result = await job.call('finishRatings');
  const { items, users, reports } = await readCompanions(job, table, result.ratings, options);
  const { layout, columns } = result.report;
  const numbered = layout === 'baskets' && !columns.user ? 'all' : undefined;
  return new Ratings(
    { ...result.ratings, numbered },
    {
      report: {
        ...toReport(result, table.file),
        ...(reports.length > 0 && { companions: reports }),
      },
      itemAttributes: items,
      userAttributes: users,
    },
  );
}

/** Reads ratings or events from a file of any usual format and layout, or from rows in memory. */
export function readRatings(source: RatingsSource, options?: ReadOptions): Promise<Ratings> {
  return runReading(
    {
      name: 'readRatings',
      fields: readFields,
      role: 'ratings',
      inMemory: { open: ratingsInMemory, fields: rowFields },
      read,
    },
    source,
    options,
  );
}
