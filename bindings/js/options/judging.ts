import { choice, fraction, type Given, integer, number, withDefault } from './field.ts';
import { rankBy } from './queries.ts';
import { runFields, seed } from './running.ts';

const testFraction = fraction('The share of the rows to hold out.');

export const splitFields = {
  testFraction: withDefault(testFraction, 0.2),
  by: withDefault(
    choice(
      ['random', 'user', 'time'],
      "Which rows are held out: any; the same share of each user's; or the latest.",
    ),
    'random',
  ),
  seed,
  ...runFields,
};

export const holdoutFields = { testFraction: withDefault(testFraction, 0.1) };

const measureFields = {
  count: withDefault(integer(1, 100_000, 'The length of the lists that are judged.'), 10),
  relevantFrom: number(
    -1e15,
    1e15,
    'A test row is a hit from this value up. By default the top quarter of the range, or any event.',
  ),
  rankBy,
};

export const evaluateFields = {
  ...measureFields,
  mostUsers: integer(
    1,
    2 ** 32 - 1,
    'Lists are judged for an even spread of so many test users. By default for all.',
  ),
  ...runFields,
};

export const foldFields = {
  folds: withDefault(integer(2, 100, 'Parts to cut the rows into. Each is held out once.'), 5),
  ...measureFields,
};

export type FoldOptions = Given<typeof foldFields>;
export type SplitOptions = Given<typeof splitFields>;
export type HoldoutOptions = Given<typeof holdoutFields>;
export type EvaluateOptions = Given<typeof evaluateFields>;
