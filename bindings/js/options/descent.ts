import * as v from 'valibot';
import { boolean, choice, field, integer, number, withDefault } from './field.ts';

export const factors = (usual: string) =>
  integer(1, 1024, `Numbers that describe each user and item. By default ${usual}.`);
export const iterations = (usual: string) =>
  integer(1, 1_000_000, `Passes over the data. ${usual}`);

export const sidePenalties = {
  userRegularization: number(0, 1e9, 'The penalty on users, in place of regularization.'),
  itemRegularization: number(0, 1e9, 'The penalty on items, in place of regularization.'),
};

export const standardize = (unless: string) =>
  boolean(
    `Whether the other options are for ratings brought to deviation 1, and not for their own scale. By default, unless ${unless} is given.`,
  );

export const descentFields = {
  factors: factors('64 or fewer, by the method'),
  iterations: iterations('By default what the method needs.'),
  learningRate: number(1e-12, 1e3, 'The size of a step. By default one that suits the data.'),
  adaptive: boolean(
    'Whether the step adapts to each row. By default, unless learningRate is given.',
  ),
  regularization: number(
    0,
    1e9,
    'The penalty. One value means another objective under each schedule. By default less for denser data.',
  ),
  ...sidePenalties,
  initialDeviation: number(
    0,
    1e3,
    "The spread of the factors' random start. By default 0.1 for a fixed step, and less for one that adapts.",
  ),
  shuffle: withDefault(
    boolean('Whether to visit ratings in a random order, and not user by user.'),
    true,
  ),
  standardize: standardize('learningRate'),
};

export const sgdFields = {
  schedule: withDefault(
    choice(
      ['rating', 'user', 'batch', 'feature'],
      'A step for each rating, each user or each pass; or for each rating, one factor at a time.',
    ),
    'rating',
  ),
  ...descentFields,
  momentum: field(
    v.pipe(v.number(), v.minValue(0), v.ltValue(1)),
    'number',
    'a number from 0 and below 1',
    'For the batch schedule: the share of the last step that is added to the next. By default 0.8 for a step that adapts, and 0 for a fixed one.',
  ),
  biases: withDefault(
    choice(
      ['separate', 'tied', 'none'],
      "Biases with their own penalties, with one on their sum (Paterek's), or none and no mean.",
    ),
    'separate',
  ),
  start: withDefault(
    choice(
      ['random', 'mean'],
      "Factors start near 0 or, as Ma's do, near what predicts the mean above the lowest rating.",
    ),
    'random',
  ),
  passesPerFactor: integer(
    1,
    10_000,
    'For the feature schedule: iterations before the next factor. By default 10, or 40 for a fixed step.',
  ),
};
