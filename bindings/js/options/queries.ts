import * as v from 'valibot';
import type { Id } from '../ids.ts';
import { isIterable } from '../iterable.ts';
import {
  boolean,
  choice,
  type Field,
  field,
  fraction,
  type Given,
  integer,
  withDefault,
} from './field.ts';

/** A bare string is iterable too, but would mean its letters. */
export type Ids = Iterable<Id> & object;

function ids(description: string): Field<Ids> {
  return field(v.custom<Ids>(isIterable), 'ids', 'a list or other iterable of ids', description);
}

export const count = withDefault(
  field(
    v.pipe(
      v.number(),
      v.minValue(1),
      v.check((value) => value === Math.floor(value)),
    ),
    'number',
    'a whole number from 1, or Infinity',
    'The most results in a list.',
  ),
  10,
);

export const similarFields = {
  count,
  exclude: ids('Ids to leave out. Unknown ones are ignored.'),
  only: ids('The ids to choose from. Unknown ones are ignored.'),
};

export const rankBy = choice(
  ['rating', 'choice'],
  'The order of a list: by the predicted rating, or by whether someone would both pick an item and like it. By default choice, if the model has learned from who rated what.',
);

export const explainFields = { rankBy };

export const predictFields = {
  interval: fraction(
    'Also give low and high, between which this share of such ratings falls. For bayes.',
  ),
};

export const recommendFields = {
  ...similarFields,
  rankBy,
  includeSeen: withDefault(
    boolean('Also give pairs of a user and an item that are in the data or the history.'),
    false,
  ),
};

export const aspectFields = {
  count: { ...count, description: 'The most items, and users, for each aspect.' },
};

export const publishFields = {
  minUsers: withDefault(
    integer(
      0,
      2 ** 32 - 1,
      'Items that fewer users had are left out, since they could give those users away.',
    ),
    5,
  ),
};

export type PredictOptions = Given<typeof predictFields>;
export type ExplainOptions = Given<typeof explainFields>;
export type AspectOptions = Given<typeof aspectFields>;
export type SimilarOptions = Given<typeof similarFields>;
export type PublishOptions = Given<typeof publishFields>;
export type RecommendOptions = Given<typeof recommendFields>;
