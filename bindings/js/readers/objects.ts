import { breathe } from '../engine/transfer.ts';
import { LowrankError, show } from '../errors.ts';
import { type Id, toId } from '../ids.ts';
import { isIterable } from '../options/queries.ts';

type Value = number | string | bigint | null | undefined;
type Time = Value | Date;

export interface InputRow {
  user: Id;
  item: Id;
  rating?: Value;
  count?: Value;
  time?: Time;
}

export interface InputColumns {
  users: ArrayLike<Id>;
  items: ArrayLike<Id>;
  ratings?: ArrayLike<Value>;
  counts?: ArrayLike<Value>;
  times?: ArrayLike<Time>;
}

const optionalKeys = ['rating', 'count', 'time'] as const;
const batchRows = 8192;

function* rowsOfColumns(columns: InputColumns): Iterable<InputRow> {
  const { users, items, ratings, counts, times, ...others } = columns;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new LowrankError(
      'INVALID_ARGUMENT',
      `\`${unknown}\` is not a column. The columns are { users, items, ratings?, counts?, times? }.`,
    );
  }
  for (const [name, column] of Object.entries({ users, items, ratings, counts, times })) {
    const optional = column === undefined && name !== 'users' && name !== 'items';
    if (
      !optional &&
      (typeof column !== 'object' || column?.length !== users.length || !(users.length >= 0))
    ) {
      throw new LowrankError(
        'INVALID_ARGUMENT',
        `The columns must be lists of one length, but \`${name}\` is ${show(column)}${column?.length === undefined ? '' : `, with ${column.length} entries for ${users.length} users`}.`,
      );
    }
  }
  for (let row = 0; row < users.length; row++) {
    yield {
      user: users[row],
      item: items[row],
      rating: ratings?.[row],
      count: counts?.[row],
      time: times?.[row],
    };
  }
}

/** The rows of an iterable or of columns, or nothing for any other source. */
export function rowsOf(source: unknown): Iterable<unknown> | undefined {
  if (isIterable(source)) return source;
  const hasColumns =
    typeof source === 'object' && source !== null && (source as InputColumns).users;
  return hasColumns ? rowsOfColumns(source as InputColumns) : undefined;
}

function quoted(text: string): string {
  return `"${text.includes('"') ? text.replaceAll('"', '""') : text}"`;
}

function idCell(id: unknown, role: string, row: number): string {
  if (Number.isSafeInteger(id)) return `${id}`;
  return id === null || id === undefined ? '' : quoted(toId(id, () => `The ${role} of row ${row}`));
}

function valueCell(value: unknown): string {
  if (Number.isSafeInteger(value) || typeof value === 'bigint') return `${value}`;
  // With a decimal comma, 4.125 would be thousands. 4.1250 cannot be.
  if (typeof value === 'number') return `${value}`.replace(/\.\d{3}(?!\d)/, '$&0');
  if (value === null || value === undefined) return '';
  if (value instanceof Date && !Number.isNaN(value.getTime())) return `${value.getTime() / 1000}`;
  return quoted(typeof value === 'string' ? value.trim() : show(value));
}

function checkRow(row: unknown, place: number): asserts row is InputRow {
  if (typeof row === 'object' && row !== null && ('user' in row || 'item' in row)) return;
  throw new LowrankError(
    'BAD_ROW',
    `Row ${place} is ${show(row)}. Each row must be { user, item, rating?, count?, time? }.`,
  );
}

function* inBatches(rows: Iterable<unknown>): Iterable<InputRow[]> {
  let batch: InputRow[] = [];
  let place = 0;
  for (const row of rows) {
    checkRow(row, ++place);
    // A copy, since a generator may reuse one object.
    const { user, item, rating, count, time } = row;
    if (batch.push({ user, item, rating, count, time }) < batchRows) continue;
    yield batch;
    batch = [];
  }
  if (place === 0) {
    throw new LowrankError(
      'EMPTY_INPUT',
      'There are no rows. Give at least one { user, item, rating }.',
    );
  }
  yield batch;
}

/** Writes rows as CSV, so that one reader applies every rule to files and to objects alike. */
export async function* rowsAsText(rows: Iterable<unknown>): AsyncIterable<string> {
  let keys: (typeof optionalKeys)[number][] | undefined;
  let place = 0;
  for (const batch of inBatches(rows)) {
    const used = optionalKeys.filter((key) => batch.some((row) => row[key] !== undefined));
    let text = keys ? '' : `${['user', 'item', ...used].join()}\n`;
    keys ??= used;
    for (const key of used) {
      if (keys.includes(key)) continue;
      throw new LowrankError(
        'BAD_ROW',
        `Row ${place + 1 + batch.findIndex((row) => row[key] !== undefined)} has a ${key}, and the first ${batchRows} rows have none. Give every row a ${key}, or null.`,
      );
    }
    for (const row of batch) {
      place++;
      text += `${idCell(row.user, 'user', place)},${idCell(row.item, 'item', place)}`;
      for (const key of keys) text += `,${valueCell(row[key])}`;
      text += '\n';
    }
    yield text;
    await breathe();
  }
}
