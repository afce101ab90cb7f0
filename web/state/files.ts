// Guesses what each dropped file is for. The page shows every guess, and lets the user change it.
import {
  type Attributes,
  type LowrankError,
  matchAttributes,
  type Ratings,
  readAttributes,
  readRatings,
} from 'lowrank';
import type { Values } from '../values.ts';

/** A `table` describes items or users. Which, is found once the ratings are read. */
export type Role = 'ratings' | 'items' | 'users' | 'table' | 'unused';

export interface DataFile {
  file: File;
  role: Role;
  options: Values;
}

export interface Input {
  /** Whether the ratings are the synthetic sample, and not one of the files. */
  sample: boolean;
  files: DataFile[];
}

const namedAsRatings =
  /rating|order|purchase|basket|event|interaction|review|plays|\.data$|\.zip$/i;
const namedAsUsers = /user|customer|member/i;
const namedAsItems = /item|product|movie|film|book|catalog/i;
const namedAsNotes = /^(readme|licen[cs]e)|\.(md|pdf|docx?)$/i;
/** A larger file is taken for ratings without a look. */
const largestTable = 50e6;

/** As when a table of names is read as ratings. */
export const oneRowEach = ({ size, userCount }: Ratings) => size === userCount;

const hasName = ({ report }: Attributes) => report.columns.some(({ role }) => role === 'name');

/** The side whose ids are most nearly the table's own, since small numbers match either. */
export function sideOf(
  file: File,
  attributes: Attributes,
  shared: { items: number; users: number },
  ratings: Ratings,
) {
  if (!hasName(attributes) && attributes.report.features === 0) return 'unused';
  if (shared.users > 0 && namedAsUsers.test(file.name)) return 'users';
  if (shared.items > 0 && namedAsItems.test(file.name)) return 'items';
  const overlap = (both: number, count: number) => both / (attributes.size + count - both);
  return overlap(shared.users, ratings.userCount) > overlap(shared.items, ratings.itemCount)
    ? 'users'
    : 'items';
}

/** The file's content, if it has one row for each id and is no grid of ratings. */
async function asTable(file: File): Promise<Attributes | undefined> {
  if (file.size > largestTable || namedAsRatings.test(file.name)) return undefined;
  // Any answer to a doubt will do for a look. The user is asked when the table is read for use.
  const attributes = await readAttributes(file)
    .catch((error: LowrankError) => readAttributes(file, error.choices?.[0].options))
    .catch(() => undefined);
  if (!attributes || attributes.report.merged > 0.05 * attributes.report.rows) return undefined;
  if (hasName(attributes) || namedAsItems.test(file.name) || namedAsUsers.test(file.name))
    return attributes;
  const layout = await readRatings(file).then(
    ({ report }) => report.layout,
    () => undefined,
  );
  return layout === 'grid' && attributes.report.features > 0 ? undefined : attributes;
}

/** Sure enough to say so of a file that was meant as ratings, and could not be read. */
export async function isPlainlyNames(file: File): Promise<boolean> {
  const table = await asTable(file);
  return (
    table !== undefined &&
    table.size >= 20 &&
    table.report.columns.some(({ role, index, name }) => role === 'name' && index > 0 && name)
  );
}

async function describes(attributes: Attributes, ratings: Ratings): Promise<boolean> {
  const { items, users } = await matchAttributes(attributes, ratings);
  return items + users > 0;
}

async function tablesAmong(files: File[]): Promise<Map<File, Attributes>> {
  const found: [File, Attributes][] = [];
  for (const file of files) {
    const attributes = await asTable(file);
    if (attributes) found.push([file, attributes]);
  }
  // Those with names come first, since each side takes only one.
  return new Map(found.sort(([, a], [, b]) => +hasName(b) - +hasName(a)));
}

const entries = (files: Iterable<File>, role: Role) =>
  [...files].map((file): DataFile => ({ file, role, options: {} }));

/** The input with these files in it. `read` are the input's ratings, if they have been read. */
export async function withFiles(input: Input, added: File[], read?: Ratings): Promise<Input> {
  const ratings = read && oneRowEach(read) ? undefined : read;
  const others = input.files.filter(({ file }) => !added.some(({ name }) => name === file.name));
  const notes = added.filter(({ name }) => namedAsNotes.test(name));
  const data = added.filter((file) => !notes.includes(file));
  if (!ratings && added.length === 1 && data.length === 1 && others.length === 0)
    return { sample: false, files: entries(data, 'ratings') };

  // A file that is dropped again after an edit is still what it was, and its tables still fit.
  const edited = input.files.find(({ file }) => file.name === added[0].name);
  if (added.length === 1 && edited?.role === 'ratings')
    return { ...input, files: [...entries(added, 'ratings'), ...others] };

  const tables = await tablesAmong(data);
  const main = others.find(({ role }) => role === 'ratings');
  if (tables.size === data.length) {
    const found = [...tables.values()];
    const fit =
      ratings && (main || input.sample)
        ? await Promise.all(found.map((each) => describes(each, ratings)))
        : [];
    if (fit.includes(true) || found.every(hasName))
      return {
        ...input,
        files: [...others, ...entries(tables.keys(), 'table'), ...entries(notes, 'unused')],
      };
  }

  // Tables that were waiting for ratings stay. Those of earlier ratings would give wrong names.
  const waiting = !ratings && (!main || others.length === 1) ? others.map(({ file }) => file) : [];
  const [next] = data.toSorted(
    (a, b) =>
      +tables.has(a) - +tables.has(b) ||
      +namedAsRatings.test(b.name) - +namedAsRatings.test(a.name) ||
      b.size - a.size,
  );
  const companions = [...tables.keys(), ...(await tablesAmong(waiting)).keys()].filter(
    (file) => file !== next,
  );
  const unused = added.filter((file) => file !== next && !tables.has(file));
  return {
    sample: false,
    files: [
      ...entries([next], 'ratings'),
      ...entries(companions, 'table'),
      ...entries(unused, 'unused'),
    ],
  };
}

export const pastedName = 'pasted.txt';

/** Cells copied from a spreadsheet are text with tabs between them. */
export const pastedFile = (text: string) => new File([text], pastedName);
