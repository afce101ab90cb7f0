import type { Kind } from '../ratings.ts';

export interface Prediction {
  /** A rating, clipped to the range. For events, a ranking score. */
  score: number;
  /** False when the answer rests on biases or popularity alone. */
  personalized: boolean;
}

export interface Recommendation {
  item: string;
  /** What the list is ordered by: a rating before clipping or, for events, a ranking score. */
  score: number;
  /** What `predict` gives. Absent for events. */
  rating?: number;
  personalized: boolean;
}

export interface SimilarItem {
  item: string;
  /** A similarity, from −1 to 1. */
  score: number;
}

export interface UserScore {
  user: string;
  /** A similarity from `similarUsers`, and the unclipped prediction from `audience`. */
  score: number;
}

/** `mean`, the two biases and the `factors` add up to `score`, the unclipped prediction. */
export interface Explanation {
  score: number;
  mean: number;
  userBias: number;
  itemBias: number;
  factors: number[];
  /** The person's own items, by how far each pushed this one up. Negative ones pushed it down. */
  because: { item: string; contribution: number }[];
}

/** The matrices are row-major, with `rank` numbers for each id. */
export interface Factors {
  kind: Kind;
  range?: [low: number, high: number];
  users: string[];
  items: string[];
  rank: number;
  userFactors: Float32Array;
  itemFactors: Float32Array;
  userBias: Float32Array;
  itemBias: Float32Array;
  mean: number;
}
