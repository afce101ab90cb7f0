export type Cell = string | number | boolean | undefined;

/** Control characters and direction overrides, with which text could drive a terminal. */
const unsafe = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const printable = (text: string) => text.replaceAll(unsafe, escaped);

/** Such as "1 user" or "9,724 items". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function toJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, undefined, indent).split('\n').map(printable).join('\n');
}

function tableCell(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  if (typeof cell !== 'number') return printable(cell ?? '');
  return cell !== 0 && Math.abs(cell) < 0.01 ? cell.toPrecision(3) : cell.toFixed(4);
}

/** Aligns numbers to the right. An empty `header` is left out. */
export function toTable(header: string[], rows: Cell[][]): string {
  const lines = [header, ...rows].filter((row) => row.length > 0).map((row) => row.map(tableCell));
  const widths = lines[0].map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column].length), 0),
  );
  const align = (cell: string, column: number) =>
    typeof rows[0]?.[column] === 'number'
      ? cell.padStart(widths[column])
      : cell.padEnd(widths[column]);
  return lines.map((line) => line.map(align).join('  ').trimEnd()).join('\n');
}

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
export const inert = (text: string) =>
  printable(/^\s*[=+\-@]/.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text);

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // Most ids are such, and a file may have millions.
  if (/^\w+$/.test(cell)) return cell;
  const text = inert(cell);
  return /[",;]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const toCsv = (rows: Cell[][]) => rows.map((row) => row.map(csvCell).join()).join('\n');
