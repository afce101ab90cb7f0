import * as v from 'valibot';
import { choice, field, type Given, withDefault } from './field.ts';
import { runFields, seed } from './running.ts';

const testFraction = field(
  v.pipe(v.number(), v.gtValue(0), v.ltValue(1)),
  'number',
  'a number above 0 and below 1',
  'The share of the rows to hold out.',
);

export const splitFields = {
  testFraction: withDefault(testFraction, 0.2),
  by: withDefault(choice(['random'], 'How the held-out rows are picked.'), 'random'),
  seed,
  ...runFields,
};

export const holdoutFields = { testFraction: withDefault(testFraction, 0.1) };

export const evaluateFields = { ...runFields };

export type SplitOptions = Given<typeof splitFields>;
export type HoldoutOptions = Given<typeof holdoutFields>;
export type EvaluateOptions = Given<typeof evaluateFields>;
