import { type Command, InvalidArgumentError, Option } from 'commander';
import { type OptionInfo, type OptionSet, optionCatalog } from 'lowrank';

import { kebab, toNumber } from '../display/flags.ts';
import { WrongCall } from './failure.ts';

export type Flags = Record<string, unknown>;

const toColumn = (text: string) => (/^\d+$/.test(text) ? Number(text) : text);

function toColumns(text: string, before?: object): object {
  const pairs = text.split(',').map((pair) => {
    const [role, ...rest] = pair.split('=');
    if (rest.length === 0)
      throw new InvalidArgumentError('Write each role as in user=0 or time=none.');
    const column = rest.join('=').trim();
    return [role.trim(), ['', 'none', 'null'].includes(column) ? null : toColumn(column)];
  });
  return { ...before, ...Object.fromEntries(pairs) };
}

interface TextForm {
  placeholder: string;
  parse(text: string, before?: unknown): unknown;
}

const textForms: Record<Exclude<OptionInfo['type'], 'boolean' | 'code'>, TextForm> = {
  number: { placeholder: 'number', parse: toNumber },
  text: { placeholder: 'text', parse: (text) => (text === '\\t' || text === 'tab' ? '\t' : text) },
  choice: { placeholder: 'choice', parse: (text) => text },
  range: { placeholder: 'low,high', parse: (text) => text.split(',').map(toNumber) },
  columns: { placeholder: 'role=column,…', parse: toColumns },
  list: {
    placeholder: 'a,b,…',
    parse: (text, before: unknown[] = []) => [...before, ...text.split(',').map(toColumn)],
  },
  // Split later, by `listOptions`, since an id may hold a comma.
  ids: { placeholder: 'id,id,…', parse: (text, before: string[] = []) => [...before, text] },
};

function describe({ description, choices, default: value }: OptionInfo): string {
  const among = choices ? ` One of: ${choices.join(' ')}` : '';
  return (
    description + among + (value === undefined || value === false ? '' : ` (default: ${value})`)
  );
}

/** Gives the command a flag for each option that has a text form. The API applies the defaults. */
export function addFlags(command: Command, heading: string, set: OptionSet): void {
  for (const [name, info] of Object.entries(set)) {
    if (info.type === 'code' || command.options.some((each) => each.attributeName() === name))
      continue;
    const flag = `--${kebab(name)}`;
    const add = (option: Option) => command.addOption(option.helpGroup(heading));
    if (info.type === 'boolean') {
      add(new Option(flag, describe(info)));
      if (info.default !== false)
        add(new Option(`--no-${kebab(name)}`, `The opposite of ${flag}.`));
    } else {
      const { placeholder, parse } = textForms[info.type];
      add(new Option(`${flag} <${placeholder}>`, describe(info)).argParser(parse));
    }
  }
}

/** The options of all algorithms as one set. Where they share a name, the help gives each meaning. */
export function algorithmOptions(): OptionSet {
  const merged: Record<string, OptionInfo> = {};
  for (const [algorithm, set] of Object.entries(optionCatalog.algorithms)) {
    for (const [name, info] of Object.entries(set)) {
      const meaning = describe(info);
      const before = merged[name]?.description ?? '';
      // Algorithms that mean the same share a line.
      const description = before.includes(`: ${meaning}`)
        ? before.replace(`: ${meaning}`, `, ${algorithm}: ${meaning}`)
        : `${before}\n${algorithm}: ${meaning}`.trim();
      const earlier = merged[name];
      const accepts = (value: unknown) => earlier?.accepts(value) || info.accepts(value);
      merged[name] = {
        type: info.type,
        expected: earlier?.expected ?? info.expected,
        description,
        accepts,
      };
    }
  }
  return merged;
}

/** The flags that belong to these sets, checked now so that a slip costs no wait. */
export function pick(flags: Flags, ...sets: OptionSet[]): Flags {
  const known: OptionSet = Object.assign({}, ...sets);
  const picked = Object.entries(flags).filter(([name]) => Object.hasOwn(known, name));
  for (const [name, value] of picked) {
    if (known[name].accepts(value)) continue;
    throw new WrongCall(
      `--${kebab(name)} must be ${known[name].expected}, not ${JSON.stringify(value)}.`,
    );
  }
  return Object.fromEntries(picked);
}

/** A list's options. Ids are split at commas, except where the whole text is a known id. */
export function listOptions(flags: Flags, set: OptionSet, known: readonly string[]): Flags {
  const split = (texts: unknown) =>
    (texts as string[] | undefined)?.flatMap((text) =>
      known.includes(text) ? [text] : text.split(',').map((id) => id.trim()),
    );
  return { ...pick(flags, set), exclude: split(flags.exclude), only: split(flags.only) };
}

/** Rewrites the options that a message suggests, such as `onBadRow: 'skip'`, as flags. */
export function inFlagTerms(message: string): string {
  const sets = [...Object.values(optionCatalog.calls), algorithmOptions()];
  return message
    .replaceAll(/, `(?:signal|stop|onProgress)`/g, '')
    .replaceAll(/`(\w+)(?:: ([^`]+))?`/g, (whole, name: string, value?: string) => {
      if (!sets.some((set) => Object.hasOwn(set, name))) return whole;
      if (value === 'false') return `--no-${kebab(name)}`;
      if (value === undefined || value === 'true') return `--${kebab(name)}`;
      if (value.startsWith('"')) return `--${kebab(name)} ${value}`;
      const text = value
        .replaceAll(': ', '=')
        .replace('null', 'none')
        .replaceAll(/[{}[\] ]/g, '');
      return `--${kebab(name)} ${/^'\w.*'$/.test(text) ? text.slice(1, -1) : text}`;
    });
}
