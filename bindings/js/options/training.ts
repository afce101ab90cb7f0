import { choice, type Given, integer, number, signal, withDefault } from './field.ts';
import { runFields, seed } from './running.ts';

const iterations = (description: string) =>
  integer(1, 1_000_000, `Passes over the data. ${description}`);

/** Each algorithm's own options. */
export const algorithmFields = {
  bayes: {
    factors: integer(
      1,
      1024,
      'Numbers that describe each user and item. By default 16, 32 or 64: more for denser data.',
    ),
    iterations: iterations('By default from 150 on small data to 30 on large.'),
  },
  baseline: {
    regularization: withDefault(
      number(0, 1e9, 'Shrinks each bias as if it had this many more ratings, all at the mean.'),
      5,
    ),
    iterations: withDefault(iterations('A few are enough.'), 10),
  },
};

export type Algorithm = keyof typeof algorithmFields;

export const trainFields = {
  algorithm: withDefault(
    choice(Object.keys(algorithmFields) as Algorithm[], 'The method.'),
    'bayes',
  ),
  seed,
  stop: signal('Ends training after the current iteration, and keeps the model so far.'),
  ...runFields,
};

type Common = Omit<Given<typeof trainFields>, 'algorithm'>;
type OptionsOf<Name extends Algorithm> = Common &
  Given<(typeof algorithmFields)[Name]> &
  (Name extends 'bayes' ? { algorithm?: Name } : { algorithm: Name });

export type TrainOptions = { [Name in Algorithm]: OptionsOf<Name> }[Algorithm];

/** The options that decide a model, as plain JSON with every default filled in. */
export type Settings = {
  [Name in Algorithm]: { algorithm: Name; seed: number } & Required<
    Given<(typeof algorithmFields)[Name]>
  >;
}[Algorithm];
