import { type Compressors, type FileMetaData, parquetMetadataAsync, parquetRead } from 'hyparquet';
import { checkUnpacked } from '../containers/limits.ts';
import type { Unpacked, UnpackSettings } from '../containers/unpacking.ts';

export function checkClaimedSize({ row_groups: groups }: FileMetaData, size: number): void {
  const chunks = groups.flatMap((group) => group.columns);
  checkUnpacked(
    chunks.reduce((sum, chunk) => sum + Number(chunk.meta_data?.total_uncompressed_size ?? 0), 0),
    size,
  );
}

/** Numbers and lists of numbers go end to end in one array, which changes threads with no copy. */
function packed(values: unknown[]): ArrayLike<unknown> {
  const [first] = values;
  if (typeof first === 'number') return Float64Array.from(values as number[]);
  if (!Array.isArray(first) || typeof first[0] !== 'number') return values;
  const all = new Float32Array(values.length * first.length);
  for (const [row, list] of (values as number[][]).entries()) {
    if (list.length !== first.length) throw new Error('its lists differ in length');
    all.set(list, row * first.length);
  }
  return all;
}

/** Gives the named columns of each of the files that lie end to end in the blob. */
export async function* readColumns(
  blob: Blob,
  { names, sizes }: NonNullable<UnpackSettings['parts']>,
  compressors: Compressors,
): AsyncGenerator<Unpacked> {
  let start = 0;
  for (const size of sizes) {
    const file = await blob.slice(start, start + size).arrayBuffer();
    start += size;
    const metadata = await parquetMetadataAsync(file);
    checkClaimedSize(metadata, size);
    let rows: unknown[][] = [];
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: names,
      onComplete: (all) => {
        rows = all;
      },
    });
    const columns = names.map((_, column) => packed(rows.map((row) => row[column])));
    yield { text: new Uint8Array(), origin: 'records', columns };
  }
}
