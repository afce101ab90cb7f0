import { Attributes, attributesData } from '../attributes.ts';
import { type Job, runJob } from '../engine/job.ts';
import {
  type AnyReadOptions,
  attributeFields,
  attributeRowFields,
  type ReadAttributesOptions,
} from '../options/reading.ts';
import { type Ratings, ratingsData } from '../ratings.ts';
import type { ByteSource } from '../sources/source.ts';
import { feed } from './feed.ts';
import { recordsInMemory } from './in-memory.ts';
import type { OpenTable } from './open-table.ts';
import { runReading } from './reading.ts';
import { toFileReport, toSkipped } from './report.ts';

/** @internal */
export async function attributesOf(
  job: Job,
  table: OpenTable,
  options: AnyReadOptions,
): Promise<Attributes> {
  await feed(job, 'CellReader', table, options);
  const { attributes, report } = await job.call('finishAttributes');
  return new Attributes(attributes, {
    ...toFileReport(table.file, report),
    columns: report.columns.map(({ index, name, use, reason, features, emptyCells }) => ({
      index,
      ...(name !== undefined && { name }),
      ...{ role: use, features, emptyCells },
      ...(reason && { reason }),
    })),
    features: attributes.groups.length,
    rows: report.rows,
    merged: report.merged,
    skipped: toSkipped(report),
  });
}

/** Reads a table of items or of users: an id in each row, a name if it has one, and any features. */
export function readAttributes(
  source: ByteSource | Iterable<object>,
  options?: ReadAttributesOptions,
): Promise<Attributes> {
  return runReading(
    {
      name: 'readAttributes',
      fields: attributeFields,
      role: 'items',
      inMemory: { open: recordsInMemory, fields: attributeRowFields },
      read: attributesOf,
    },
    source,
    options,
  );
}

/** How many of the table's ids are items of the ratings, and how many are users. */
export async function matchAttributes(
  attributes: Attributes,
  ratings: Ratings,
): Promise<{ items: number; users: number }> {
  const { ids } = attributesData(attributes, 'attributes');
  const { items, users } = ratingsData(ratings, 'ratings');
  return runJob({}, ratings.size, async (job) => ({
    items: await job.call('countShared', ids, items),
    users: await job.call('countShared', ids, users),
  }));
}
