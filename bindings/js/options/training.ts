import * as v from 'valibot';
import { Model } from '../model/model.ts';
import type { Kind } from '../ratings.ts';
import {
  choice,
  type Field,
  field,
  type Given,
  integer,
  number,
  signal,
  withDefault,
} from './field.ts';
import { runFields, seed } from './running.ts';

const iterations = (description: string) =>
  integer(1, 1_000_000, `Passes over the data. ${description}`);

export const ialsWeights = {
  regularization: number(
    1e-9,
    1e3,
    "The penalty, scaled by each row's total weight. By default searched for.",
  ),
  unobservedWeight: number(
    1e-9,
    1e3,
    'The weight that pulls every pair towards 0. By default searched for.',
  ),
  confidence: number(
    0,
    1e3,
    'A pair that occurred n times weighs 1 + confidence × ln(n). By default searched for.',
  ),
};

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
  ials: {
    factors: integer(
      1,
      1024,
      'Numbers that describe each user and item. By default searched for, up to 256.',
    ),
    ...ialsWeights,
    iterations: withDefault(iterations('A few are enough.'), 6),
  },
  baseline: {
    regularization: withDefault(
      number(0, 1e9, 'Shrinks each bias as if it had this many more ratings, all at the mean.'),
      5,
    ),
    iterations: withDefault(iterations('A few are enough.'), 10),
  },
  popularity: {},
};

export type Algorithm = keyof typeof algorithmFields;

/** The kind of model that each gives. Those of events take each rating as one event. */
export const modelKinds: Record<Algorithm, Kind> = {
  bayes: 'ratings',
  ials: 'events',
  baseline: 'ratings',
  popularity: 'events',
};

const startFrom: Field<Model> = field(
  v.custom<Model>((value) => value instanceof Model),
  'code',
  'a model',
  'A model to continue. Its rows stay unless given again, and its kind, range and options are inherited.',
);

export const trainFields = {
  algorithm: choice(
    Object.keys(algorithmFields) as Algorithm[],
    'The method. By default bayes for ratings, and ials for events.',
  ),
  startFrom,
  seed,
  stop: signal('Ends training after the current iteration, and keeps the model so far.'),
  ...runFields,
};

type Common = Omit<Given<typeof trainFields>, 'algorithm'>;
type OptionsOf<Name extends Algorithm> = Common &
  Given<(typeof algorithmFields)[Name]> &
  (Name extends 'bayes' | 'ials' ? { algorithm?: Name } : { algorithm: Name });

export type TrainOptions = { [Name in Algorithm]: OptionsOf<Name> }[Algorithm];

/** The options that decide a model, as plain JSON with every default filled in. */
export type Settings = {
  [Name in Algorithm]: { algorithm: Name; seed: number } & Required<
    Given<(typeof algorithmFields)[Name]>
  >;
}[Algorithm];
