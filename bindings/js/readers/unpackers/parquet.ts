import { parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors as decompressors } from 'hyparquet-compressors';
import { LowrankError } from '../../errors.ts';
import type { Unpacked, UnpackSettings } from '../containers/unpacking.ts';
import { CsvWriter } from '../csv-writer.ts';
import { RecordWriter } from '../records.ts';
import { checkClaimedSize, readColumns } from './parquet-columns.ts';
import { ofWholeFile, serve } from './serve.ts';

const mostRows = 200e6;
/** A group of rows is decoded as a whole. */
const mostGroupCells = 200e6;

/**
 * Older versions of Polars leave out the padding of a page's last eight values, which hyparquet reads.
 * It checks a page's `length` but reads by its `byteLength`, so the padding can stand between those.
 */
function withPadding(decompress: (input: Uint8Array, length: number) => Uint8Array) {
  return (input: Uint8Array, length: number) => {
    const page = decompress(input, length);
    const padded = new Uint8Array(page.length + 32);
    padded.set(page);
    return Object.defineProperty(padded, 'length', { value: page.length });
  };
}

const compressors = Object.fromEntries(
  Object.entries(decompressors).map(([codec, decompress]) => [codec, withPadding(decompress)]),
);

type Pages = { rowStart: number; columnData: ArrayLike<unknown> }[];

/** Gives a column's values one after another, across its pages. */
function cursorOf(pages: Pages = []): () => unknown {
  pages.sort((one, other) => other.rowStart - one.rowStart);
  let page: ArrayLike<unknown> = [];
  let at = 0;
  return () => {
    while (at === page.length) {
      const next = pages.pop();
      if (!next) throw new Error('a column has fewer rows than it claims');
      page = next.columnData;
      at = 0;
    }
    return page[at++];
  };
}

async function* read(blob: Blob, settings: UnpackSettings): AsyncGenerator<Unpacked> {
  const file = {
    byteLength: blob.size,
    slice: (start: number, end?: number) => blob.slice(start, end).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file);
  const groups = metadata.row_groups;
  const columns = parquetSchema(metadata).children;
  const total = groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  if (
    total > mostRows ||
    groups.some((each) => Number(each.num_rows) * columns.length > mostGroupCells)
  ) {
    throw new LowrankError(
      'LIMIT_EXCEEDED',
      `The Parquet file claims ${total} rows. The limits are 200 million rows, and 200 million cells in one row group.`,
    );
  }
  if (total === 0) throw new LowrankError('EMPTY_INPUT', 'The Parquet file has no rows.');
  checkClaimedSize(metadata, blob.size);

  const names = columns.map(({ element }) => element.name);
  const csv = new CsvWriter(settings.padsDecimals);
  const nested = columns.some(({ children }) => children.length > 0);
  const records = nested ? new RecordWriter(csv, settings.unfolds) : undefined;
  // pandas writes its index under this name, and in CSV under none.
  if (!records) csv.row(names.map((name) => (name === '__index_level_0__' ? '' : name)));
  let row = 0;
  for (const group of groups) {
    const rowEnd = row + Number(group.num_rows);
    const pages = new Map<string, Pages>(names.map((name) => [name, []]));
    await parquetRead({
      ...{ file, metadata, compressors, rowStart: row, rowEnd },
      onChunk: (page) => pages.get(page.columnName)?.push(page),
    });
    const cursors = names.map((name) => cursorOf(pages.get(name)));
    const writeRows = () => {
      for (; row < rowEnd && !csv.full; row++) {
        if (records) {
          records.add(Object.fromEntries(names.map((name, column) => [name, cursors[column]()])));
        } else {
          for (const next of cursors) csv.cell(next());
          csv.endRow();
        }
      }
    };
    while (row < rowEnd) {
      writeRows();
      if (row === total) records?.flush();
      yield { text: csv.take(), origin: 'records', fraction: row / total };
    }
  }
}

serve(
  'Parquet',
  ofWholeFile((blob, settings) =>
    settings.parts ? readColumns(blob, settings.parts, compressors) : read(blob, settings),
  ),
);
