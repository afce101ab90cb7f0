import * as v from 'valibot';
import type { Id } from '../ids.ts';
import { boolean, type Field, field, type Given, withDefault } from './field.ts';

/** A bare string is iterable too, but would mean its letters. */
export type Ids = Iterable<Id> & object;

export function isIterable(value: unknown): value is Iterable<unknown> & object {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

function ids(description: string): Field<Ids> {
  return field(v.custom<Ids>(isIterable), 'ids', 'a list or other iterable of ids', description);
}

const count = field(
  v.pipe(
    v.number(),
    v.minValue(0),
    v.check((value) => value === Math.floor(value)),
  ),
  'number',
  'a whole number from 0, or Infinity',
  'The most results to give.',
);

export const recommendFields = {
  count: withDefault(count, 10),
  exclude: ids('Ids to leave out. Unknown ones are ignored.'),
  only: ids('The ids to choose from. Unknown ones are ignored.'),
  includeSeen: withDefault(boolean('Also give what the person has already had.'), false),
};

export type RecommendOptions = Given<typeof recommendFields>;
