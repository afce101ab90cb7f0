import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type DenseMatrix, type OptionSet, optionCatalog, readMatrix } from 'lowrank';
import { type Cell, toCsv } from '../display/formats.ts';
import { WrongCall } from './failure.ts';
import { addFlags, type Flags, pick } from './flags.ts';
import { toSource } from './input.ts';
import { addFormatFlags } from './output.ts';
import { withProgress } from './progress.ts';
import { checkWritable, type Saved, saveWhole } from './save.ts';

/** A command that reads a matrix, and can save each of the result's `parts` as CSV. */
export function addMatrixFlags(command: Command, options: OptionSet, parts: string[]): Command {
  command.argument(
    '<file>',
    'A table of numbers, a Matrix Market file, a URL, or - for standard input.',
  );
  for (const part of parts)
    command.option(`--out-${part} <file>`, `Where to save ${part}, as CSV.`);
  addFlags(command, 'Factorizing:', options);
  addFlags(command, 'Reading:', optionCatalog.calls.readMatrix);
  return addFormatFlags(command);
}

export type Matrix = Awaited<ReturnType<typeof readMatrix>>;

export function openMatrix(file: string, flags: Flags): Promise<Matrix> {
  const options = pick(flags, optionCatalog.calls.readMatrix);
  return withProgress((onProgress) => readMatrix(toSource(file), { ...options, onProgress }));
}

const factorNames = (length: number) => Array.from({ length }, (_, factor) => `factor ${factor}`);

/** If either side has names, both get them: with labels below it, a header of numbers is plain. */
function toRows({ rows, columns, data, rowNames, columnNames }: DenseMatrix): Cell[][] {
  const header = columnNames ?? (rowNames && factorNames(columns));
  const labels = rowNames ?? (columnNames && factorNames(rows));
  const body = Array.from({ length: rows }, (_, row) => [
    ...(labels ? [labels[row]] : []),
    // Nine digits give the same float back.
    ...Array.from(data.subarray(row * columns, (row + 1) * columns), (value) =>
      Number(value.toPrecision(9)),
    ),
  ]);
  return header ? [['name', ...header], ...body] : body;
}

/** Checks the paths now, and gives the function that saves a result's parts to them. */
export function partSaver<Part extends string>(
  paths: Record<Part, unknown>,
  ...inputs: (string | undefined)[]
) {
  const wanted = Object.entries(paths).filter(([, path]) => path !== undefined) as [Part, string][];
  for (const [, path] of wanted) for (const input of inputs) checkWritable(path, input);
  if (wanted.length > new Set(wanted.map(([, path]) => resolve(path))).size)
    throw new WrongCall('Give each part a file of its own.');
  return (result: Record<Part, DenseMatrix>) =>
    saveWhole(...wanted.map(([part, path]): Saved => [path, `${toCsv(toRows(result[part]))}\n`]));
}

/** JSON would write a typed array as an object. */
export function plain(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, plain(part)]));
}
