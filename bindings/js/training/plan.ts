import { allocating } from '../engine/guard.ts';
import { checkFits } from '../engine/memory.ts';
import { LowrankError, show } from '../errors.ts';
import type { ModelInfo } from '../model/info.ts';
import type { Fields, Resolved } from '../options/field.ts';
import { parseOptions } from '../options/parse.ts';
import {
  type Algorithm,
  algorithmFields,
  defaultAlgorithms,
  modelKind,
  type Settings,
  trainFields,
} from '../options/training.ts';
import { type Kind, Ratings, ratingsData } from '../ratings.ts';
import { checkKnown, continuedOptions, numberedAfter } from './continuing.ts';
import { defaultsFor, type Size } from './defaults.ts';
import type { OpenIals } from './ials-space.ts';
import { needToTrain, type Sizing } from './memory.ts';

type Values = Record<string, unknown>;

/** Whether settings are still to be searched for. */
export function isOpen(settings: Settings | OpenIals): settings is OpenIals {
  return (
    settings.algorithm === 'ials' &&
    Object.keys(algorithmFields.ials).some((name) => !(name in settings))
  );
}

function sizeOf(ratings: Ratings, kind: Kind): Size {
  const longestRow = () => {
    const { starts, columns } = ratingsData(ratings, 'ratings').byUser;
    const counts = allocating(() => new Uint32Array(ratings.itemCount));
    for (const item of columns) counts[item]++;
    const ofUsers = starts.reduce((most, start, row) =>
      Math.max(most, start - (starts[row - 1] ?? 0)),
    );
    return counts.reduce((most, count) => Math.max(most, count), ofUsers);
  };
  return { ...ratings, kind, longestRow };
}

function checkKind(ratings: Ratings, algorithm: Algorithm, start?: ModelInfo): void {
  const { kind, report } = ratings;
  // A few new ratings may all happen to be 1.
  const onlyOnes = start && report.kindReason === 'every value is 1';
  if (
    kind === 'ratings' ||
    modelKind(algorithm, start?.learnedFrom ?? kind) === 'events' ||
    onlyOnes
  )
    return;
  throw new LowrankError(
    'WRONG_KIND',
    `The algorithm '${algorithm}' predicts ratings, and these rows were read as events because ${report.kindReason}. If they are ratings, read them with \`kind: 'ratings'\`.`,
  );
}

function checkNonNegative(ratings: Ratings): void {
  for (const { user, item, rating = 0 } of ratings.range[0] < 0 ? ratings : []) {
    if (rating >= 0) continue;
    throw new LowrankError(
      'INVALID_ARGUMENT',
      `The user ${show(user)} gave the item ${show(item)} the rating ${rating}, and NMF takes no negative value. Shift the ratings, or choose another \`algorithm\`.`,
    );
  }
}

function checkMemory(settings: Sizing, ratings: Ratings, scored: boolean, start?: ModelInfo): void {
  // The new rows may all be of the model's own pairs.
  const counts = {
    size: Math.max(ratings.size, start?.rowsUsed ?? 0),
    userCount: Math.max(ratings.userCount, start?.userCount ?? 0),
    itemCount: Math.max(ratings.itemCount, start?.itemCount ?? 0),
  };
  const bounded = settings.algorithm === 'nmf' || settings.algorithm === 'svd';
  const most = bounded ? Math.min(counts.userCount, counts.itemCount) : Number.POSITIVE_INFINITY;
  // The one step of `svd` has freed its room before anything is scored.
  const kept = scored && settings.algorithm !== 'svd' ? 1 : 0;
  checkFits(
    `Training '${settings.algorithm}' on ${counts.size} rows of ${counts.userCount} users and ${counts.itemCount} items`,
    (factors) => needToTrain({ ...settings, factors }, counts, kept),
    Math.min(settings.factors ?? 0, most),
  );
}

/** The rows as the options make them, with attributes and ids that their splits then carry along. */
function described(ratings: Ratings, options: Resolved<typeof trainFields>): Ratings {
  const { itemAttributes = ratings.itemAttributes, userAttributes = ratings.userAttributes } =
    options;
  return new Ratings(numberedAfter(ratingsData(ratings, 'ratings'), options), {
    report: ratings.report,
    itemAttributes: itemAttributes ?? undefined,
    userAttributes: userAttributes ?? undefined,
  });
}

const defined = (values: Values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));

/**
 * Checks a call's options against the algorithm that it means. `extra` are the call's own.
 * `settings` are the options that decide the model, and `explicit` those of them that were given.
 */
export function planTraining<Extra extends Fields>(ratings: Ratings, given: unknown, extra: Extra) {
  ratingsData(ratings, 'ratings');
  const { algorithm: named, startFrom } = (given ?? {}) as Values;
  const first = parseOptions(trainFields, { algorithm: named, startFrom }, 'train');
  const start = first.startFrom?.info;
  if (start) checkKnown(start);
  const trained = start?.algorithm === 'imported' ? undefined : start?.algorithm;
  const algorithm = first.algorithm ?? trained ?? defaultAlgorithms[(start ?? ratings).kind];
  const own: Fields = algorithmFields[algorithm];
  const options: Values = parseOptions(
    { ...own, ...trainFields, ...extra },
    given,
    `the algorithm '${algorithm}'`,
  );
  checkKind(ratings, algorithm, start);
  if (algorithm === 'nmf' && start?.learnedFrom !== 'events') checkNonNegative(ratings);

  const explicit = defined((given ?? {}) as Values);
  const chosen: Values = {
    ...options,
    ...(start && continuedOptions(start, algorithm, ratings, explicit)),
  };
  // Each rating is one event, whatever its value.
  if ('confidence' in own && (start?.learnedFrom ?? ratings.kind) === 'ratings')
    chosen.confidence = 0;
  const all: Values = {
    ...defaultsFor[algorithm]?.(
      sizeOf(ratings, start?.learnedFrom ?? ratings.kind),
      chosen as never,
    ),
    ...defined(chosen),
    algorithm,
  };
  checkMemory({ ...all, algorithm }, ratings, options.validation !== undefined, start);
  const names = ['algorithm', ...Object.keys(own), 'seed'];
  return {
    rows: described(ratings, options as Resolved<typeof trainFields>),
    /** Of the model. */
    kind: modelKind(algorithm, start?.learnedFrom ?? ratings.kind),
    options: options as Resolved<typeof trainFields> & Resolved<Extra>,
    settings: defined(Object.fromEntries(names.map((name) => [name, all[name]]))) as
      | Settings
      | OpenIals,
    explicit: Object.fromEntries(Object.entries(explicit).filter(([name]) => names.includes(name))),
  };
}
