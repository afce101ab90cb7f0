import type { RatingsData } from '../engine/data.ts';
import type { Job } from '../engine/job.ts';
import { LowrankError, show } from '../errors.ts';
import { IdTexts, toIdList } from '../ids.ts';
import type { ModelData, ModelInfo } from '../model/info.ts';
import { isOnScale } from '../model/scale.ts';
import type { Fields } from '../options/field.ts';
import {
  type Algorithm,
  algorithmFields,
  modelKind,
  type TrainOptions,
} from '../options/training.ts';
import { Ratings, ratingsData } from '../ratings.ts';
import { sweepsFor } from './defaults.ts';

type Values = Record<string, unknown>;

/** What a model's other options mean depends on these. */
const structural = [
  'schedule',
  'biases',
  'start',
  'form',
  'adaptive',
  'standardize',
  'scaleByCount',
  'loss',
  'unrated',
  'logCounts',
];

function refuseStart(problem: string): never {
  throw new LowrankError('INVALID_OPTION', `\`startFrom\` ${problem}.`);
}

export function refuseContinuing({ startFrom }: { startFrom?: unknown }): void {
  if (startFrom)
    refuseStart('has already seen its rows, so no fair hold-out is left. Pass it to train');
}

/** A model's own options, with the fewer iterations that continuing it needs. */
function inherited({ algorithm, options, rowsUsed }: ModelInfo, added: Ratings): Values {
  const share = added.size / (rowsUsed + added.size);
  const more = (least: number, most: number) => Math.min(most, least + Math.round(20 * share));
  const sweeps = sweepsFor(rowsUsed + added.size);
  const iterations: Partial<Record<string, number>> = {
    // On small data a short chain is too noisy, and a long one costs next to nothing.
    bayes: Math.ceil(Math.max(sweeps / 4, Math.min(sweeps, 1e6 / (rowsUsed + added.size)))),
    ials: more(2, 8),
    als: more(2, 6),
    // Every further pass fits the old rows more closely too.
    sgd: options.schedule === 'rating' || options.schedule === 'user' ? more(1, 6) : undefined,
    svdpp: more(1, 6),
    nmf: options.solver === 'multiplicative' || options.solver === 'sgd' ? undefined : more(5, 20),
  };
  return { ...options, iterations: iterations[algorithm] ?? options.iterations };
}

/** A file of this format version may still come from a release with more methods. */
export function checkKnown({ algorithm, options }: ModelInfo): void {
  const fits = ([name, { accepts }]: [string, Fields[string]]) =>
    options[name] === undefined || accepts(options[name]);
  const own: Fields | undefined = algorithmFields[algorithm as Algorithm];
  if (algorithm === 'imported' || (own && Object.entries(own).every(fits))) return;
  throw new LowrankError(
    'NEWER_MODEL',
    `\`startFrom\` is from ${show(algorithm)}, in a form that this lowrank cannot train. Upgrade lowrank.`,
  );
}

function checkStart(start: ModelInfo, algorithm: Algorithm, added: Ratings): void {
  if (start.userCount === 0)
    refuseStart('has no users, and so no rows to keep. Continue the model that it was made from');
  const fits =
    start.algorithm === 'imported'
      ? modelKind(algorithm, start.learnedFrom) === start.kind
      : algorithm === start.algorithm;
  if (!fits)
    refuseStart(
      `is a model of ${start.kind} from '${start.algorithm}', which cannot change to '${algorithm}'. Train a new model`,
    );
  const [low, high] = start.kind === 'ratings' && start.range ? start.range : added.range;
  if (!added.range.every((end) => isOnScale(end, [low, high]))) {
    refuseStart(
      `has ratings from ${low} to ${high}, and the new ones run from ${added.range.join(' to ')}. Give them on its scale`,
    );
  }
}

/**
 * Training knows only the ids that have rows, so factors that came with none must get them now.
 * @internal
 */
export async function checkNoneLost(
  job: Job,
  { info, named }: ModelData,
  added: RatingsData,
): Promise<void> {
  for (const role of info.rowsUsed === 0 ? (['users', 'items'] as const) : []) {
    const lost =
      named[role].starts.length - 1 - (await job.call('countShared', named[role], added[role]));
    if (lost > 0)
      refuseStart(
        `has no rows, so ${lost} of its ${role} would be lost. Import it with its \`seen\` rows`,
      );
  }
}

/**
 * Every file numbers its baskets from 1, and a new basket must not join an old one of its number.
 * @internal
 */
export function numberedAfter(
  added: RatingsData,
  { startFrom: start, validation }: Pick<TrainOptions, 'startFrom' | 'validation'>,
): RatingsData {
  if (!start || !added.numbered) return added;
  const test = validation instanceof Ratings ? ratingsData(validation, 'validation') : undefined;
  if (added.numbered === 'split' || test?.numbered) {
    throw new LowrankError(
      'AMBIGUOUS_INPUT',
      'These baskets have only the numbers of their rows, so a split of them or rows for `validation` cannot be matched to those of `startFrom`. Give a whole file of new baskets, with any `validation` as a fraction, or give each basket an id in its first column.',
    );
  }
  const numbers = start.users.filter((id) => /^\d{1,15}$/.test(id));
  const last = numbers.reduce((most, id) => Math.max(most, Number(id)), 0);
  const ids = new IdTexts(added.users).all().map((id) => `${last + Number(id)}`);
  return { ...added, users: toIdList(ids), numbered: undefined };
}

/** What `startFrom` makes of a call's options, of which `explicit` were given. */
export function continuedOptions(
  start: ModelInfo,
  algorithm: Algorithm,
  added: Ratings,
  explicit: Values,
): Values {
  checkStart(start, algorithm, added);
  const { rank } = start;
  if ((explicit.factors ?? rank) !== rank || 'factors' in algorithmFields[algorithm] !== rank > 0)
    refuseStart(`has ${rank} factors, which cannot change. Train a new model`);
  // Given factors are on the ratings' own scale.
  if (start.algorithm === 'imported') return { factors: rank, standardize: false, ...explicit };
  for (const name of structural) {
    const before = start.options[name];
    if ((explicit[name] ?? before) !== before)
      refuseStart(`has \`${name}: ${before}\`, which cannot change. Train a new model`);
  }
  return { ...inherited(start, added), ...explicit };
}
