import type { Command } from 'commander';
import type { Flags } from '../flags.ts';
import { modelArgument, openModel } from '../input.ts';
import { addFormatFlags, printRecords } from '../output.ts';

async function run(path: string, flags: Flags & { user?: string; item: string }): Promise<void> {
  const { user, item } = flags;
  const prediction = (await openModel(path)).predict(user ?? null, item);
  printRecords(
    flags,
    prediction,
    ['user', 'item', 'score', 'personalized'],
    [{ user, item, ...prediction }],
  );
}

export function addPredict(program: Command): void {
  const command = program
    .command('predict')
    .description('Predict the rating that a user would give an item.')
    .argument(...modelArgument)
    .option('--user <id>', 'Who rates. Without it, anyone.')
    .requiredOption('--item <id>', 'What is rated.');
  addFormatFlags(command).action(run);
}
