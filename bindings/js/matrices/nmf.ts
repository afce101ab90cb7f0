import { runJob } from '../engine/job.ts';
import type { GivenStart } from '../engine/matrix-data.ts';
import { LowrankError, show } from '../errors.ts';
import type { Iteration } from '../model/info.ts';
import { type NmfOptions, nmfFields, nmfMethod } from '../options/factorizing.ts';
import { parseOptions } from '../options/parse.ts';
import { type MatrixLike, type Names, toDense, toGiven } from './given.ts';
import { checkMatrixFits } from './memory.ts';
import type { DenseMatrix } from './shapes.ts';

/** The matrix is about `w` times `h`. */
export interface NmfResult {
  /** `rows × factors`. It holds the scale, and its longest column comes first. */
  w: DenseMatrix;
  /** `factors × columns`, with rows of length 1. An `h` that was given comes back as it was. */
  h: DenseMatrix;
  /** The objective after each iteration. */
  history: Iteration[];
  /** False if `iterations` ended it before `tolerance` did. */
  converged: boolean;
}

async function startOf({ init, h }: NmfOptions): Promise<GivenStart> {
  if (typeof init !== 'object') return { h: h && (await toGiven(h, '`h`')) };
  if (h)
    throw new LowrankError(
      'INVALID_OPTION',
      'Give `h` to hold it, or `init` to start from it, not both.',
    );
  return { w: await toGiven(init.w, "`init`'s w"), h: await toGiven(init.h, "`init`'s h") };
}

/** A projection onto columns in another order would be wrong, and look right. */
function checkSameColumns(matrix: Names, h: Names): void {
  const [ours, theirs] = [matrix.columnNames, h.columnNames];
  const column =
    ours?.length === theirs?.length
      ? (ours?.findIndex((name, index) => name !== theirs?.[index]) ?? -1)
      : -1;
  if (column < 0) return;
  throw new LowrankError(
    'INVALID_ARGUMENT',
    `Column ${column} is ${show(ours?.[column])} in the matrix and ${show(theirs?.[column])} in \`h\`. Give them the same columns, in the same order.`,
  );
}

/** Factorizes a non-negative matrix into non-negative parts. Missing cells play no part in the fit. */
export async function nmf(matrix: MatrixLike, given?: NmfOptions): Promise<NmfResult> {
  const options = parseOptions(nmfFields, given, 'nmf');
  const { loss, l1, regularization, init, iterations, tolerance, seed, onProgress } = options;
  // With `h` held, one exact solve is all there is to do.
  const method = nmfMethod(options, options.h ? 'block-pivoting' : 'hals');
  const cells = await toGiven(matrix, 'the matrix');
  const start = await startOf(options);
  const { rowNames, columnNames = (options.h as Names | undefined)?.columnNames } = matrix as Names;
  if (options.h) checkSameColumns(matrix as Names, options.h as Names);
  const usual = Math.max(1, Math.min(10, Math.floor(Math.min(cells.rows, cells.columns) / 3)));
  const { factors = start.h?.rows ?? usual } = options;
  checkMatrixFits(cells, factors);
  const settings = { ...method, factors, loss, l1, regularization, tolerance, seed };

  return runJob(options, cells.data.length, async (job) => {
    await job.call(
      'startNmf',
      cells,
      { ...settings, init: typeof init === 'string' ? init : 'random' },
      start,
    );
    const history: Iteration[] = [];
    let converged = false;
    while (!converged && history.length < iterations) {
      const steps = await job.call('stepNmf', iterations - history.length, onProgress ? 0 : 50);
      converged = steps.converged;
      for (const loss of steps.losses) history.push({ iteration: history.length + 1, loss });
      const fraction = converged ? 1 : history.length / iterations;
      job.report({ phase: 'factorize', fraction, iterations, ...history.at(-1) });
    }
    const { w, h } = await job.call('finishNmf');
    return { w: toDense(w, { rowNames }), h: toDense(h, { columnNames }), history, converged };
  });
}
