import { type Given, integer, withDefault } from './field.ts';
import { runFields, seed } from './running.ts';

export const sampleFields = {
  users: withDefault(integer(1, 10_000_000, 'Users to make up.'), 1000),
  items: withDefault(
    integer(2, 10_000_000, 'Films to choose from. The first 180 have real titles.'),
    180,
  ),
  ratings: integer(
    1,
    200_000_000,
    'Ratings in all, up to half of the pairs. By default 40 a user.',
  ),
  seed,
  ...runFields,
};

export type SampleOptions = Given<typeof sampleFields>;
