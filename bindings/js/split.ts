import type { RatingsData } from './engine/data.ts';
import { runJob } from './engine/job.ts';
import { checkFits } from './engine/memory.ts';
import { type SplitOptions, splitFields } from './options/judging.ts';
import { parseOptions } from './options/parse.ts';
import { Ratings, ratingsData } from './ratings.ts';

export interface Split {
  training: Ratings;
  test: Ratings;
}

/**
 * The engine holds the rows and both of their parts.
 * @internal
 */
export function checkSplitFits({ byUser, times, sequence }: RatingsData): void {
  const { length } = byUser.values;
  const forRows =
    2 * (8 * length + 8 * times.length + 4 * sequence.length) +
    // Grouping rows by user takes room for a column of the larger part.
    (times.length > 0 ? 4 : 2) * sequence.length;
  checkFits(`Holding out some of ${length} rows${times.length > 0 ? ' with times' : ''}`, () => ({
    forRows,
  }));
}

/** Holds out some of the rows. Each side gets at least one, and keeps the kind and the range. */
export async function split(ratings: Ratings, given?: SplitOptions): Promise<Split> {
  const data = ratingsData(ratings, 'ratings');
  const options = parseOptions(splitFields, given, 'split');
  checkSplitFits(data);
  const numbered = data.numbered && 'split';
  return runJob(options, ratings.size, async (job) => {
    const { training, test } = await job.call(
      'split',
      data,
      options.by,
      options.testFraction,
      options.seed,
    );
    job.report({ phase: 'split', fraction: 1 });
    return {
      training: new Ratings({ ...training, numbered }, ratings),
      test: new Ratings({ ...test, numbered }, ratings),
    };
  });
}
