import type { Ratings } from '../ratings.ts';
import type { Fields, Resolved } from './field.ts';
import { parseOptions } from './parse.ts';
import { type Algorithm, algorithmFields, type Settings, trainFields } from './training.ts';

/** Defaults that follow from the shape of the data, never from its scale. */
const defaultsFor: Partial<Record<Algorithm, (ratings: Ratings) => object>> = {
  bayes({ size, userCount, itemCount }) {
    // The priors shrink factors that the data cannot support, so too many cost only time.
    const ratingsPerRow = size / (userCount + itemCount);
    const factors = ratingsPerRow < 6 ? 16 : ratingsPerRow < 48 ? 32 : 64;
    // Less data leaves a wider posterior, which takes more sweeps to average over.
    const iterations = Math.min(150, Math.max(30, Math.round(40_000 / Math.sqrt(size))));
    return { factors, iterations };
  },
};

/** Checks options against the algorithm that they name. `extra` are those of the call itself. */
export function parseTrainOptions<Extra extends Fields>(
  ratings: Ratings,
  given: unknown,
  extra: Extra,
) {
  const named = { algorithm: (given as { algorithm?: unknown } | undefined)?.algorithm };
  const { algorithm } = parseOptions(trainFields, named, 'train');
  const own = algorithmFields[algorithm];
  const options: Record<string, unknown> = {
    ...defaultsFor[algorithm]?.(ratings),
    ...parseOptions({ ...own, ...trainFields, ...extra }, given, `the algorithm '${algorithm}'`),
  };
  const names = ['algorithm', ...Object.keys(own), 'seed'];
  return {
    options: options as Resolved<typeof trainFields> & Resolved<Extra>,
    settings: Object.fromEntries(names.map((name) => [name, options[name]])) as Settings,
  };
}
