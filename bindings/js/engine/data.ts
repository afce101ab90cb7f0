// What crosses to and from C++. Each type mirrors a struct that `bindings/wasm` lists.

export type Bytes = Uint8Array;
export type Floats = Float32Array;
export type Indices = ArrayLike<number>;
export type Kind = 'ratings' | 'events';
export type Schedule = 'rating' | 'user' | 'batch' | 'feature';
export type Biases = 'separate' | 'tied' | 'none';
export type FactorStart = 'random' | 'mean';
export type Units = 'standard' | 'own' | 'from-zero';
export type Doubles = Float64Array;
export type SplitBy = 'random' | 'user' | 'time';

/** The index of an id that is not there. */
export const noIndex = 0xffffffff;

export interface Range {
  low: number;
  high: number;
}

export interface IdList {
  bytes: Uint8Array;
  starts: Uint32Array;
}

export interface SparseRows {
  columnCount: number;
  starts: Uint32Array;
  columns: Uint32Array;
  values: Float32Array;
}

export interface RatingsData {
  kind: Kind;
  range: Range;
  users: IdList;
  items: IdList;
  byUser: SparseRows;
  times: Float64Array | Uint32Array;
  sequence: Uint32Array;
  /** Set if the users are baskets that the reader numbered: all of a file's rows, or a split of them. */
  numbered?: 'all' | 'split';
}

export interface AttributesData {
  ids: IdList;
  names: IdList;
  features: SparseRows;
  groups: Uint32Array;
}

export interface Attached {
  table: AttributesData;
  matched: number;
  unmatched: number;
}

export interface Split {
  training: RatingsData;
  test: RatingsData;
}

export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

export interface Side {
  bias: Float32Array;
  factors: Matrix;
  variance?: Matrix;
  counts?: Uint32Array;
}

/** The core's `Model`, with no ids: those of its parts that are read or made here. */
export interface Parameters {
  kind: Kind;
  range?: Range;
  mean: number;
  users: Side;
  items: Side;
  choice?: { items: Side };
  uncertainty?: { quantiles: Float32Array };
}

export interface NamedModel {
  parameters: Parameters;
  users: IdList;
  items: IdList;
}

export interface ImportSettings {
  source: 'factors' | 'spark' | 'implicit' | 'libmf';
  regularization?: number;
  unobservedWeight: number;
  confidence: number;
  alpha: number;
  nonNegative: boolean;
}

export interface ImportedModel {
  parameters: Parameters;
  seen: SparseRows;
}

export interface Person {
  user: number;
  items: Indices;
  values?: ArrayLike<number>;
}

export interface Selection {
  count: number;
  includeSeen?: boolean;
  exclude?: Indices;
  only?: Indices;
  byChoice?: boolean;
}

export interface Scores {
  personalized: boolean;
  rows: Uint32Array;
  scores: Float64Array;
  /** Empty but for recommendations from a model of ratings. */
  ratings: Float64Array;
}

export interface Prediction {
  score: number;
  personalized: boolean;
  interval?: Range;
}

export interface Explanation {
  score: number;
  mean: number;
  userBias: number;
  itemBias: number;
  factors: Float32Array;
  choice?: number;
  because: Scores;
}

export interface AspectRows {
  items: Scores;
  users: Scores;
}

export interface ClusterRows {
  users: Int32Array;
  items: Int32Array;
}

export interface Lists {
  starts: Uint32Array;
  items: Uint32Array;
  scores: Float64Array;
  /** Empty but for recommendations from a model of ratings. */
  ratings: Float64Array;
  personalized: Uint8Array;
}

export interface Measures {
  errors: Record<'rmse' | 'mae' | 'scored' | 'cold' | 'overlap', number>;
  ranking: Record<'users' | 'precision' | 'recall' | 'ndcg' | 'map' | 'coverage', number>;
}
