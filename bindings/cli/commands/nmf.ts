import type { Command } from 'commander';
import { type NmfResult, nmf, optionCatalog } from 'lowrank';
import { counted, inert } from '../../display/formats.ts';
import { addFlags, type Flags, pick } from '../flags.ts';
import { addMatrixFlags, type Matrix, openMatrix, partSaver, plain } from '../matrices.ts';
import { note, printJson, printRecords } from '../output.ts';
import { withProgress } from '../progress.ts';

const listFlags = {
  count: {
    ...optionCatalog.calls.aspects.count,
    description: 'The most columns to list for each factor.',
  },
};

function topics({ h }: NmfResult, count: number) {
  return Array.from({ length: h.rows }, (_, factor) => {
    const loadings = h.data.subarray(factor * h.columns, (factor + 1) * h.columns);
    const top = [...loadings.keys()]
      .filter((column) => loadings[column] > 0)
      .sort((left, right) => loadings[right] - loadings[left])
      .slice(0, count);
    return {
      factor: `${factor}`,
      'top columns': top.map((column) => h.columnNames?.[column] ?? column).join(' · '),
    };
  });
}

/** Saving may have changed a name, so that a spreadsheet does not run it. */
async function openHeld(file: string, { columnNames = [] }: Matrix): Promise<Matrix> {
  const h = await openMatrix(file, {});
  const originals = new Map(columnNames.map((name) => [inert(name), name]));
  return { ...h, columnNames: h.columnNames?.map((name) => originals.get(name) ?? name) };
}

async function run(file: string, { h: heldFile, ...flags }: Flags & { h?: string }): Promise<void> {
  const options = pick(flags, optionCatalog.calls.nmf);
  const { count = 10 } = pick(flags, listFlags) as { count?: number };
  const save = partSaver({ w: flags.outW, h: flags.outH }, file, heldFile);
  const matrix = await openMatrix(file, flags);
  const h = heldFile === undefined ? undefined : await openHeld(heldFile, matrix);
  const result = await withProgress((onProgress) => nmf(matrix, { ...options, h, onProgress }));
  await save(result);
  if (flags.json) return printJson(plain(result));
  printRecords(flags, result, ['factor', 'top columns'], topics(result, count));
  const { history, converged } = result;
  const loss = Number(history[history.length - 1].loss.toPrecision(6));
  note(
    `Loss ${loss} after ${counted(history.length, 'iteration')}${converged ? '' : ', with no sign yet of having converged'}.`,
  );
}

export function addNmf(program: Command): void {
  const command = program
    .command('nmf')
    .description("Factorize a non-negative matrix into parts, and list each one's top columns.")
    .option('--h <file>', 'An h that --out-h saved. It is held, and only w is solved for.');
  addFlags(command, 'Options:', listFlags);
  addMatrixFlags(command, optionCatalog.calls.nmf, ['w', 'h']).action(run);
}
