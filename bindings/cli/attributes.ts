import type { Command } from 'commander';
import { type Model, optionCatalog, readAttributes } from 'lowrank';
import { counted } from '../display/formats.ts';
import { addFlags, type Flags } from './flags.ts';
import { toSource } from './input.ts';
import { note } from './output.ts';
import { checkWritable } from './save.ts';

const roles = ['item', 'user'] as const;
const { columns, encoding } = optionCatalog.calls.readAttributes;

export function addAttributeFlags(command: Command): Command {
  for (const role of roles) {
    command.option(
      `--${role}-attributes <file>`,
      `A table of ${role}s, for their names and features.`,
    );
    addFlags(command, 'Options:', {
      [`${role}Columns`]: {
        ...columns,
        description: 'Which columns of that table are id and name. Detected by default.',
      },
      [`${role}Encoding`]: { ...encoding, description: 'Its encoding, if not that of --encoding.' },
    });
  }
  return command;
}

/** The flags, with each table of attributes in place of its path. */
export async function withTables<Given extends Flags>(flags: Given): Promise<Given> {
  const tables: Flags = {};
  for (const role of roles) {
    const path = flags[`${role}Attributes`] as string | undefined;
    if (path === undefined) continue;
    if (typeof flags.out === 'string') checkWritable(flags.out, path);
    const options: Flags = {
      encoding: flags[`${role}Encoding`] ?? flags.encoding,
      columns: flags[`${role}Columns`],
    };
    const table = await readAttributes(toSource(path), options);
    const { features, merged, skipped } = table.report;
    const lost = skipped.reduce((total, { count }) => total + count, 0);
    note(
      `${path}: ${counted(table.size, role)}, ${counted(features, 'feature')}${merged + lost > 0 ? `; ${counted(merged, 'repeated id')} merged, ${counted(lost, 'row')} skipped` : ''}`,
    );
    tables[`${role}Attributes`] = table;
  }
  return { ...flags, ...tables };
}

export function noteMatches({ info }: Model): void {
  for (const role of roles) {
    const { unmatched = 0, undescribed = 0 } = info.attributes?.[`${role}s`] ?? {};
    if (unmatched > 0) note(`Only in the table of attributes: ${counted(unmatched, role)}.`);
    if (undescribed > 0) note(`Not in the table of attributes: ${counted(undescribed, role)}.`);
  }
}
