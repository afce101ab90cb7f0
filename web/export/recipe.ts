import { flagList, shellWord } from '../../bindings/display/flags.ts';
import { toJson } from '../../bindings/display/formats.ts';
import type { Run } from '../state/results.ts';

type Recipe = Pick<Run, 'source' | 'options'>;

/** A last argument of these options and variables, one to a line. */
function literal(options: object, variables: string[] = []): string {
  const entries = Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${toJson(value, 0)}`);
  const lines = [...variables, ...entries].map((entry) => `  ${entry},\n`);
  return lines.length > 0 ? `, {\n${lines.join('')}}` : '';
}

/** The tables of a run, by the training option that takes each. */
function tablesOf({ items, users }: Run['source']) {
  return Object.entries({ item: items, user: users }).flatMap(([role, file]) =>
    file ? [{ role, option: `${role}Attributes`, ...file }] : [],
  );
}

/** A Node module that trains the run's model again, from files in its folder. */
export function codeFor({ source, options }: Recipe): string {
  const { ratings } = source;
  const tables = tablesOf(source);
  const reader = ratings ? 'readRatings' : 'sampleRatings';
  const given = (file: { name: string; options: object }) =>
    toJson(file.name) + literal(file.options);
  return [
    'import { writeFile } from "node:fs/promises";',
    `import { ${tables.length > 0 ? 'readAttributes, ' : ''}${reader}, trainAndScore } from "lowrank";`,
    '',
    `const ratings = await ${reader}(${ratings ? given(ratings) : ''});`,
    ...tables.map((table) => `const ${table.option} = await readAttributes(${given(table)});`),
    `const { model, holdout } = await trainAndScore(ratings${literal(
      options,
      tables.map(({ option }) => option),
    )});`,
    'console.log(holdout);',
    'await writeFile("model.lowrank", model.toBytes());',
  ].join('\n');
}

/** A name that starts with a dash would be taken for a flag. */
const path = (name: string) => (name.startsWith('-') ? `./${name}` : name);

export function commandFor({ source, options }: Recipe): string {
  const { ratings } = source;
  const input = ratings ? shellWord(path(ratings.name)) : '--sample';
  const tables = tablesOf(source).map(({ role, option, name, options }) => ({
    [option]: path(name),
    [`${role}Columns`]: options.columns,
    // Unless told, the command reads a table in the encoding of the ratings.
    [`${role}Encoding`]: options.encoding ?? (ratings?.options.encoding && 'utf-8'),
  }));
  const flags = flagList(
    Object.assign({}, ratings?.options, ...tables, options, { out: 'model.lowrank' }),
  );
  return [`lowrank train ${input}`, ...flags].join(' \\\n  ');
}

/** Whether a table was read with options for which the command has no flag. */
export function commandFallsShort({ source }: Recipe): boolean {
  return tablesOf(source).some(({ options }) =>
    Object.keys(options).some((name) => name !== 'encoding' && name !== 'columns'),
  );
}
