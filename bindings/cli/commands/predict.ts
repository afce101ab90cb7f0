import type { Command } from 'commander';
import type { Flags } from '../flags.ts';
import { modelArgument, openModel } from '../input.ts';
import { addFormatFlags, printRecords } from '../output.ts';
import { addWhoFlags, toWho, type WhoFlags } from '../who.ts';

async function run(path: string, flags: Flags & WhoFlags & { item: string }): Promise<void> {
  const { user, item } = flags;
  const model = await openModel(path);
  const prediction = model.predict(toWho(flags, model), item);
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
    .description('Predict a rating or, for events, a ranking score.')
    .argument(...modelArgument)
    .requiredOption('--item <id>', 'What is rated.');
  addFormatFlags(addWhoFlags(command)).action(run);
}
