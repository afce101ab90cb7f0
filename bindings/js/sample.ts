import { runJob } from './engine/job.ts';
import { parseOptions } from './options/parse.ts';
import { type SampleOptions, sampleFields } from './options/sampling.ts';
import { Ratings } from './ratings.ts';
import { toSpread } from './readers/report.ts';

/** Synthetic ratings of films, with tastes, popularity and biases. No real person is in them. */
export async function sampleRatings(given?: SampleOptions): Promise<Ratings> {
  const options = parseOptions(sampleFields, given, 'sampleRatings');
  const { users, items, seed, ratings = users * Math.min(40, Math.ceil(items / 4)) } = options;
  return runJob(options, ratings, async (job) => {
    const data = await job.call('sample', { users, items, ratings, seed });
    job.report({ phase: 'sample', fraction: 1 });
    const kindReason = 'the sample is made of ratings';
    return new Ratings(data, {
      report: {
        format: 'synthetic',
        layout: 'rows',
        kindReason,
        rows: ratings,
        merged: 0,
        cancelled: 0,
        skipped: [],
        ...toSpread(data, await job.call('measureSpread', data)),
      },
    });
  });
}
