import * as v from 'valibot';
import { Model } from '../model/model.ts';
import { type Kind, Ratings } from '../ratings.ts';
import {
  descentFields,
  factors,
  iterations,
  sgdFields,
  sidePenalties,
  standardize,
} from './descent.ts';
import {
  boolean,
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
    factors: factors('16, 32 or 64: more for denser data'),
    iterations: iterations('By default from 150 on small data to 30 on large.'),
  },
  ials: {
    factors: factors('searched for, up to 256'),
    ...ialsWeights,
    iterations: withDefault(iterations('A few are enough.'), 6),
  },
  sgd: sgdFields,
  als: {
    factors: factors('16, or 8 on very sparse data'),
    iterations: withDefault(iterations('A few are enough.'), 10),
    regularization: number(
      1e-9,
      1e9,
      'The ridge penalty on each row. By default 13, or if scaled, from 0.3 on sparse data to 0.06 on dense.',
    ),
    scaleByCount: boolean(
      "Whether a row's penalty is multiplied by its number of ratings. By default on dense data, unless regularization is given.",
    ),
    standardize: standardize('regularization'),
  },
  svdpp: descentFields,
  nsvd: {
    form: withDefault(
      integer(1, 2, "1 gives each item a second vector, and 2 sums the items' own."),
      1,
    ),
    ...descentFields,
  },
  baseline: {
    regularization: withDefault(
      number(0, 1e9, 'Shrinks each bias as if it had this many more ratings, all at the mean.'),
      5,
    ),
    ...sidePenalties,
    iterations: withDefault(iterations('A few are enough.'), 10),
  },
  popularity: {},
};

export type Algorithm = keyof typeof algorithmFields;

/** The kind of model that each gives. Those of events take each rating as one event. */
export const modelKinds: Record<Algorithm, Kind> = {
  bayes: 'ratings',
  ials: 'events',
  sgd: 'ratings',
  als: 'ratings',
  svdpp: 'ratings',
  nsvd: 'ratings',
  baseline: 'ratings',
  popularity: 'events',
};

const startFrom: Field<Model> = field(
  v.custom<Model>((value) => value instanceof Model),
  'code',
  'a model',
  'A model to continue. Its rows stay unless given again, and its kind, range and options are inherited.',
);

const validation: Field<Ratings | number> = field(
  v.union([
    v.custom<Ratings>((value) => value instanceof Ratings),
    v.pipe(v.number(), v.gtValue(0), v.ltValue(1)),
  ]),
  'number',
  'a fraction above 0 and below 1, or what readRatings gives',
  'Rows to score after each iteration. Training ends when they stop gaining, and keeps the best. A fraction is held out, and then every row is fitted for as long.',
);

export const trainFields = {
  algorithm: choice(
    Object.keys(algorithmFields) as Algorithm[],
    'The method. By default bayes for ratings, and ials for events.',
  ),
  startFrom,
  validation,
  seed,
  stop: signal('Ends training after the current iteration, and keeps the model so far.'),
  ...runFields,
};

type Common = Omit<Given<typeof trainFields>, 'algorithm'>;
type OptionsOf<Name extends Algorithm> = Common &
  Given<(typeof algorithmFields)[Name]> &
  (Name extends 'bayes' | 'ials' ? { algorithm?: Name } : { algorithm: Name });

export type TrainOptions = { [Name in Algorithm]: OptionsOf<Name> }[Algorithm];

type Rare = 'userRegularization' | 'itemRegularization' | 'momentum' | 'passesPerFactor';
type Own<Name extends Algorithm> = Given<(typeof algorithmFields)[Name]>;

/** The options that decide a model, as plain JSON with every default filled in. */
export type SettingsOf<Name extends Algorithm> = { algorithm: Name; seed: number } & Own<Name> &
  Required<Omit<Own<Name>, Rare>>;

export type Settings = { [Name in Algorithm]: SettingsOf<Name> }[Algorithm];
