import type { Settings } from '../options/training.ts';

export type IalsSettings = Extract<Settings, { algorithm: 'ials' }>;
export type OpenIals = Partial<IalsSettings> &
  Pick<IalsSettings, 'algorithm' | 'iterations' | 'seed'>;

export interface Shape {
  size: number;
  userCount: number;
  itemCount: number;
  meanLogCount: number;
}

/**
 * Settings as multiples of what the data's shape suggests. The best ones differ a hundredfold
 * between data sets, and these multiples only a few times. They also carry over from a hold-out.
 */
export interface Point {
  factors: number;
  penalty: number;
  unobserved: number;
  confidence: number;
}

/** Past this penalty nothing but popularity survives, and lists and similar items lose all sense. */
const largestPenalty = 2.3;
const mostTrials = 20;

/** Also hides the last bits of `**`, which differ between JavaScript engines. */
const rounded = (value: number) => Number(value.toPrecision(3));

/** What was given stays as it is. */
export function settingsAt(point: Point, shape: Shape, given: OpenIals): IalsSettings {
  const { size, userCount, itemCount, meanLogCount } = shape;
  const confidence =
    given.confidence ??
    (meanLogCount > 0 ? rounded(point.confidence / Math.max(1, meanLogCount)) : 0);
  const weight = 1 + confidence * meanLogCount;
  const [perUser, perItem] = [size / userCount, size / itemCount];
  // All pairs together weigh about fourteen times the observed ones, or on dense data, as much each.
  const share = Math.min(14 * (perUser / itemCount), 1);
  const unobservedWeight = given.unobservedWeight ?? rounded(weight * share * point.unobserved);
  // A factor survives if its singular value beats the penalty, and noise has √perUser + √perItem.
  const typical =
    0.45 *
    weight *
    (Math.sqrt(perUser) + Math.sqrt(perItem)) *
    point.penalty *
    point.unobserved ** 0.3;
  const scaling = Math.sqrt(
    (perUser + unobservedWeight * itemCount) * (perItem + unobservedWeight * userCount),
  );
  return {
    algorithm: 'ials',
    factors: given.factors ?? point.factors,
    regularization: given.regularization ?? rounded(typical / scaling),
    unobservedWeight,
    confidence,
    iterations: given.iterations,
    seed: given.seed,
  };
}

function mostFactors({ userCount, itemCount }: Shape): number {
  // Within a gigabyte for each copy of the factors.
  const affordable = 2 ** Math.floor(Math.log2(2 ** 28 / (userCount + itemCount)));
  return Math.max(1, Math.min(256, affordable, userCount, itemCount));
}

export function startingPoint(shape: Shape): Point {
  return { factors: Math.min(64, mostFactors(shape)), penalty: 1, unobserved: 1, confidence: 1 };
}

/** Yields each point to try, is told whether it was the best so far, and returns the best. */
export function* searchPoints(shape: Shape): Generator<Point, Point, boolean> {
  let best = startingPoint(shape);
  yield best;

  /** Multiplies one coordinate by each of the steps in turn, while that helps. */
  function* walk(
    name: keyof Point,
    steps: number[],
    most = Number.POSITIVE_INFINITY,
  ): Generator<Point, boolean, boolean> {
    const start = best;
    for (const step of steps) {
      const next = { ...best, [name]: Math.min(best[name] * step, most) };
      if (!(yield next)) break;
      best = next;
    }
    return best !== start;
  }

  // What is cheap to learn is learned with few factors.
  if (!(yield* walk('confidence', [1 / 4, 0]))) yield* walk('confidence', [4, 4]);
  if (!(yield* walk('penalty', [1 / 1.5, 1 / 2.2, 1 / 3])))
    yield* walk('penalty', [1.5, 1.5], largestPenalty);
  if (!(yield* walk('factors', [2, 2], mostFactors(shape))))
    yield* walk(
      'factors',
      [1 / 4, 1 / 4].filter((_, index) => best.factors % 4 ** (index + 1) === 0),
    );
  // The best weights move with the rank.
  if (!(yield* walk('penalty', [1 / 1.4, 1 / 2, 1 / 3])))
    yield* walk('penalty', [1.3, 1.3], largestPenalty);
  if (!(yield* walk('unobserved', [2.5, 2.5]))) yield* walk('unobserved', [1 / 2.5, 1 / 2.5]);
  return best;
}

/** About how far the search is after so many trials. */
export const searchFraction = (trials: number) => Math.min(trials / mostTrials, 0.95);
