import type { Command } from 'commander';
import { optionCatalog } from 'lowrank';
import { addFlags, type Flags, pick, splitIds } from '../flags.ts';
import { modelArgument, openModel } from '../input.ts';
import { addFormatFlags, note, printRecords } from '../output.ts';

async function run(path: string, flags: Flags & { user?: string }): Promise<void> {
  const model = await openModel(path);
  const list = model.recommend(flags.user ?? null, {
    ...pick(flags, optionCatalog.calls.recommend),
    exclude: splitIds(flags.exclude, model.items),
    only: splitIds(flags.only, model.items),
  });
  if (flags.user !== undefined && !model.users.includes(flags.user)) {
    note(`The model has no user "${flags.user}", so this list is not personal.`);
  }
  printRecords(flags, list, ['item', 'score', 'rating', 'personalized'], list);
}

export function addRecommend(program: Command): void {
  const command = program
    .command('recommend')
    .description('List the best items for a user. The score is the predicted rating, unclipped.')
    .argument(...modelArgument)
    .option('--user <id>', 'Whom the list is for. Without it, the list for anyone.');
  addFlags(command, 'Options:', optionCatalog.calls.recommend);
  addFormatFlags(command).action(run);
}
