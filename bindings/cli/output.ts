import { type Command, Option } from 'commander';
import type { Flags } from './flags.ts';

export type Cell = string | number | boolean | undefined;

/** Control characters and direction overrides, with which text could drive a terminal. */
const unsafe = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const printable = (text: string) => text.replaceAll(unsafe, escaped);

export const formatCount = (count: number) => count.toLocaleString('en-US');

export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2).split('\n').map(printable).join('\n'));
}

function formatCell(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  if (typeof cell !== 'number') return printable(cell ?? '');
  return cell !== 0 && Math.abs(cell) < 0.01 ? cell.toPrecision(3) : cell.toFixed(4);
}

/** Aligns numbers to the right. An empty `header` is left out. */
export function printTable(header: string[], rows: Cell[][]): void {
  const lines = [header, ...rows].filter((row) => row.length > 0).map((row) => row.map(formatCell));
  const widths = lines[0].map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column].length), 0),
  );
  for (const line of lines) {
    const cells = line.map((cell, column) =>
      typeof rows[0]?.[column] === 'number'
        ? cell.padStart(widths[column])
        : cell.padEnd(widths[column]),
    );
    print(cells.join('  ').trimEnd());
  }
}

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = printable(/^\s*[=+\-@]/.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell);
  return /[",;]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function addFormatFlags(command: Command): Command {
  return command
    .option('--json', 'Print what the API returns.')
    .addOption(new Option('--csv', 'Print CSV.').conflicts('json'));
}

/** Prints records in the format that the flags ask for. `result` is what the API returned. */
export function printRecords<Column extends string>(
  flags: Flags,
  result: unknown,
  columns: Column[],
  records: Partial<Record<Column, Cell>>[],
): void {
  const rows = records.map((record) => columns.map((column) => record[column]));
  if (flags.json) printJson(result);
  else if (flags.csv) print([columns, ...rows].map((row) => row.map(csvCell).join()).join('\n'));
  else printTable(columns, rows);
}
