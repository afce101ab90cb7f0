import { noIndex, type Person, type SparseRows } from '../engine/data.ts';
import { LowrankError, show } from '../errors.ts';
import { type Id, toId } from '../ids.ts';
import { isIterable } from '../options/queries.ts';

export type HistoryEntry = Id | { item: Id; rating?: number | null };

/** A user's id; or a history, which is folded in without changing the model; or anyone. */
export type Who = Id | (Iterable<HistoryEntry> & object) | null;

interface Lookup {
  findUser(id: string): number;
  findItem(id: string): number;
}

function fromHistory(history: Iterable<unknown>, lookup: Lookup): Person {
  const items: number[] = [];
  const values: number[] = [];
  const place = () => `entry ${items.length + 1} of the history`;
  for (const entry of history) {
    const { item, rating = null } = (
      typeof entry === 'object' && entry !== null ? entry : { item: entry }
    ) as Record<string, unknown>;
    if (rating !== null && !(typeof rating === 'number' && Math.abs(rating) <= 1e15)) {
      throw new LowrankError(
        'INVALID_ARGUMENT',
        `The rating in ${place()} is ${show(rating)}. Give a finite number, or none.`,
      );
    }
    items.push(lookup.findItem(toId(item, () => `The item in ${place()}`)));
    values.push(rating ?? Number.NaN);
  }
  return { user: noIndex, items, values };
}

/** @internal */
export function toPerson(who: unknown, lookup: Lookup, seen: SparseRows): Person {
  if (isIterable(who)) return fromHistory(who, lookup);
  const user = who === null ? noIndex : lookup.findUser(toId(who, () => 'The user'));
  if (user === noIndex) return { user, items: [] };
  return { user, items: seen.columns.subarray(seen.starts[user], seen.starts[user + 1]) };
}
