// What crosses to and from C++. Each type mirrors a struct that `bindings/wasm` lists.

export type Bytes = Uint8Array;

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
  kind: 'ratings' | 'events';
  range: Range;
  users: IdList;
  items: IdList;
  byUser: SparseRows;
  times: Float64Array;
  sequence: Uint32Array;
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
  variance: Matrix;
}

/** The core's `Model`: what was learned, with no ids. */
export interface Parameters {
  range: Range;
  mean: number;
  users: Side;
  items: Side;
  penalty: Matrix;
}

export interface Person {
  user: number;
  items: ArrayLike<number>;
  values?: ArrayLike<number>;
}

export interface Selection {
  count: number;
  includeSeen: boolean;
  exclude?: number[];
  only?: number[];
}

export interface Scores {
  personalized: boolean;
  items: Uint32Array;
  scores: Float64Array;
  ratings: Float64Array;
}

export interface RatingErrors {
  rmse: number;
  mae: number;
  scored: number;
  cold: number;
  overlap: number;
}

type ByRole<Value> = Partial<Record<'user' | 'item' | 'value' | 'time', Value>>;

export interface ColumnChoice {
  name?: string;
  index?: number;
}

export interface ReaderSettings {
  delimiter?: string;
  header?: boolean;
  columns?: ByRole<ColumnChoice>;
  ignoreColumns?: ColumnChoice[];
  decimal?: '.' | ',';
  dateOrder?: 'day-first' | 'month-first';
  kind?: 'ratings' | 'events';
  range?: Range;
  missing?: string[];
  duplicates?: 'latest' | 'first' | 'mean' | 'sum' | 'fail';
  skipBadRows: boolean;
  fromObjects: boolean;
}

export type SkipReason = 'title' | 'repeatedHeader' | 'blankId' | 'unrated' | 'bad';

export interface ReadResult {
  ratings: RatingsData;
  report: Record<SkipReason, { count: number; lines: Uint32Array }> & {
    delimiter: string;
    header: boolean;
    columns: ByRole<{ index: number; name?: string; reason: string }>;
    kindReason: string;
    rows: number;
    merged: number;
    cancelled: number;
  };
}
