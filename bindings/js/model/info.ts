import type { IdList, Parameters, SparseRows } from '../engine/data.ts';
import type { Algorithm, Settings } from '../options/training.ts';
import type { Kind } from '../ratings.ts';

export interface Iteration {
  /** From 1. */
  iteration: number;
  loss: number;
}

export interface ModelInfo {
  algorithm: Algorithm;
  /** Passed to `train` with the same ratings, these give the same model. */
  options: Settings;
  kind: Kind;
  range: readonly [low: number, high: number];
  userCount: number;
  itemCount: number;
  rowsUsed: number;
  /** Whether `stop` ended training early. */
  stopped: boolean;
  history: readonly Iteration[];
}

/** All that a model is. The ids and `seen` are the arrays of its `Ratings`, not copies. */
export interface ModelData {
  info: ModelInfo;
  parameters: Parameters;
  users: IdList;
  items: IdList;
  seen: SparseRows;
}
