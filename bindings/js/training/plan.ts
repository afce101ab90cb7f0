import { LowrankError } from '../errors.ts';
import type { ModelInfo } from '../model/info.ts';
import type { Fields, Resolved } from '../options/field.ts';
import { parseOptions } from '../options/parse.ts';
import {
  type Algorithm,
  algorithmFields,
  modelKinds,
  type Settings,
  trainFields,
} from '../options/training.ts';
import { type Ratings, ratingsData } from '../ratings.ts';

/** The options that decide a model. Those still undefined are to be searched for. */
export type OpenSettings = Partial<Settings> & Pick<Settings, 'algorithm' | 'seed'>;

export const isOpen = (settings: OpenSettings) =>
  Object.values<unknown>(settings).includes(undefined);

function bayesDefaults({ size, userCount, itemCount }: Ratings) {
  // The priors shrink factors that the data cannot support, so too many cost only time.
  const ratingsPerRow = size / (userCount + itemCount);
  const factors = ratingsPerRow < 6 ? 16 : ratingsPerRow < 48 ? 32 : 64;
  return { factors, iterations: sweepsFor(size) };
}

/** Less data leaves a wider posterior, which takes more sweeps to average over. */
function sweepsFor(size: number): number {
  return Math.min(150, Math.max(30, Math.round(40_000 / Math.sqrt(size))));
}

function refuseStart(problem: string): never {
  throw new LowrankError('INVALID_OPTION', `\`startFrom\` ${problem}.`);
}

/** A model's own options, with the fewer iterations that continuing it needs. */
function inherited({ algorithm, options, userCount, rowsUsed }: ModelInfo, added: Ratings) {
  if (userCount === 0)
    refuseStart('has no users, and so no rows to keep. Continue the model that it was made from');
  if (algorithm === 'imported') refuseStart('was not trained by lowrank. Train a new model');
  const iterations = {
    bayes: Math.ceil(sweepsFor(rowsUsed + added.size) / 4),
    ials: 2,
    baseline: 3,
    popularity: undefined,
  };
  return { ...options, iterations: iterations[algorithm] };
}

function checkKind(ratings: Ratings, algorithm: Algorithm, start?: ModelInfo): void {
  const { kind, report } = ratings;
  // A few new ratings may all happen to be 1.
  const onlyOnes = start && report.kindReason === 'every value is 1';
  if (kind === 'ratings' || modelKinds[algorithm] === 'events' || onlyOnes) return;
  throw new LowrankError(
    'WRONG_KIND',
    `The algorithm '${algorithm}' predicts ratings, and these rows were read as events because ${report.kindReason}. If they are ratings, read them with \`kind: 'ratings'\`.`,
  );
}

/** Checks a call's options against the algorithm that it means. `extra` are the call's own. */
export function planTraining<Extra extends Fields>(ratings: Ratings, given: unknown, extra: Extra) {
  ratingsData(ratings, 'ratings');
  const { algorithm: named, startFrom } = (given ?? {}) as Record<string, unknown>;
  const first = parseOptions(trainFields, { algorithm: named, startFrom }, 'train');
  const start = first.startFrom?.info;
  const before: Record<string, unknown> = start ? inherited(start, ratings) : {};
  const algorithm =
    first.algorithm ??
    (before.algorithm as Algorithm | undefined) ??
    (ratings.kind === 'ratings' ? 'bayes' : 'ials');
  const own = algorithmFields[algorithm];
  const options: Record<string, unknown> = parseOptions(
    { ...own, ...trainFields, ...extra },
    given,
    `the algorithm '${algorithm}'`,
  );
  checkKind(ratings, algorithm, start);

  const defaults: Record<string, unknown> = {
    algorithm,
    ...(algorithm === 'bayes' && bayesDefaults(ratings)),
  };
  const explicit = (given ?? {}) as Record<string, unknown>;
  const names = ['algorithm', ...Object.keys(own), 'seed'];
  const settings = Object.fromEntries(
    names.map((name) => [name, explicit[name] ?? before[name] ?? options[name] ?? defaults[name]]),
  );
  for (const name of start ? ['algorithm', 'factors'] : []) {
    if (settings[name] !== before[name])
      refuseStart(
        `has \`${name}: ${before[name]}\`, which cannot change. Leave it out, or train a new model`,
      );
  }
  // Each rating is one event, whatever its value.
  if ('confidence' in settings && (start?.learnedFrom ?? ratings.kind) === 'ratings')
    settings.confidence = 0;
  return {
    options: options as Resolved<typeof trainFields> & Resolved<Extra>,
    settings: settings as OpenSettings,
  };
}
