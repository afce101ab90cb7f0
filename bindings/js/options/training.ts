import * as v from 'valibot';
import { Attributes } from '../attributes.ts';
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
import { nmfMethodFields } from './factorizing.ts';
import {
  boolean,
  choice,
  type Field,
  field,
  fractionSchema,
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

const logCounts = boolean(
  'For events: whether a count n is fitted as 1 + ln(n). By default, if any is above 20.',
);

/** Each algorithm's own options. */
export const algorithmFields = {
  bayes: {
    factors: factors('16, 32 or 64: more for denser data'),
    iterations: iterations('By default from 150 on small data to 30 on large.'),
    whoRatedWhat: withDefault(
      boolean(
        'Whether to learn also from which items people chose to rate. Lists by choice need it.',
      ),
      true,
    ),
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
  nmf: {
    factors: factors('16, or fewer on small data. It gets no more than there are users, or items'),
    iterations: iterations('By default what the solver needs.'),
    unrated: choice(
      ['ignore', 'zero'],
      'What a pair with no row is. By default ignored for ratings, and 0 for events.',
    ),
    ...nmfMethodFields,
    regularization: number(
      0,
      1e9,
      'The penalty on squares. Where unrated pairs are ignored it counts once for each rating, and is by default less for denser data. Otherwise by default 0.',
    ),
    logCounts,
  },
  svd: {
    factors: factors(
      '16 for ratings and 32 for events, or fewer on small data. It gets no more than there are users, or items',
    ),
    unrated: choice(
      ['zero', 'mean'],
      "What a pair with no row is. By default its item's mean for ratings, and 0 for events.",
    ),
    logCounts,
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

/** The kind of model that it makes of such rows. One of events takes each rating as one event. */
export function modelKind(algorithm: Algorithm, rows: Kind): Kind {
  if (algorithm === 'nmf' || algorithm === 'svd') return rows;
  return algorithm === 'ials' || algorithm === 'popularity' ? 'events' : 'ratings';
}

const startFrom: Field<Model> = field(
  v.custom<Model>((value) => value instanceof Model),
  'code',
  'a model',
  'A model to continue. Its rows stay unless given again, and its kind, range and options are inherited.',
);

/** What `train` picks for each kind of rows. */
export const defaultAlgorithms = { ratings: 'bayes', events: 'ials' } as const;

const validation: Field<Ratings | number> = field(
  v.union([v.custom<Ratings>((value) => value instanceof Ratings), fractionSchema]),
  'number',
  'a fraction above 0 and below 1, or what readRatings gives',
  'Rows to score after each iteration. Training ends when they stop gaining, and keeps the best. A fraction is held out, and then every row is fitted for as long.',
);

const attributes = (role: string): Field<Attributes | null> =>
  field(
    v.nullable(v.custom<Attributes>((value) => value instanceof Attributes)),
    'code',
    'what readAttributes gives, or null',
    `Names of ${role}s for results. For bayes and ials also features, which place ${role}s that have no rows. By default any that came with the rows, or with startFrom.`,
  );

export const trainFields = {
  algorithm: choice(
    Object.keys(algorithmFields) as Algorithm[],
    'The method. By default bayes for ratings, and ials for events.',
  ),
  itemAttributes: attributes('item'),
  userAttributes: attributes('user'),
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
