import { runJob } from '../engine/job.ts';
import { LowrankError } from '../errors.ts';
import { type SvdOptions, svdFields } from '../options/factorizing.ts';
import { parseOptions } from '../options/parse.ts';
import { type MatrixLike, type Names, toDense, toGiven } from './given.ts';
import { checkMatrixFits } from './memory.ts';
import type { DenseMatrix } from './shapes.ts';

/** The matrix, less `means`, is about `u · diag(s) · vᵀ`. */
export interface SvdResult {
  /** `rows × factors`, with orthonormal columns. */
  u: DenseMatrix;
  /** The singular values, largest first. */
  s: Float32Array;
  /** `columns × factors`, with orthonormal columns. The largest entry of each is positive. */
  v: DenseMatrix;
  /** The share of the matrix's sum of squares that these factors hold. */
  energy: number;
  /** With `center`: the mean of each column. */
  means?: Float64Array;
}

/** The largest singular values and their vectors. A missing cell counts as its column's mean. */
export async function svd(matrix: MatrixLike, given?: SvdOptions): Promise<SvdResult> {
  const options = parseOptions(svdFields, given, 'svd');
  const { energy = 0, center, tolerance, seed } = options;
  if (energy > 0 && options.factors !== undefined)
    throw new LowrankError('INVALID_OPTION', 'Give `factors` or `energy`, not both.');
  const cells = await toGiven(matrix, 'the matrix');
  const { factors = energy > 0 ? 0 : Math.min(10, cells.rows, cells.columns) } = options;
  checkMatrixFits(cells, factors);
  const { rowNames, columnNames } = matrix as Names;
  return runJob(options, cells.data.length, async (job) => {
    const { u, v, means, ...values } = await job.call(
      'svdOf',
      cells,
      { factors, energy, tolerance, seed },
      center,
    );
    job.report({ phase: 'factorize', fraction: 1 });
    return {
      u: toDense(u, { rowNames }),
      v: toDense(v, { rowNames: columnNames }),
      ...values,
      ...(center && { means }),
    };
  });
}
