import type { Command } from 'commander';
import { type Evaluation, optionCatalog, type ScoredModel, trainAndScore } from 'lowrank';
import { addFlags, algorithmOptions, type Flags, pick } from '../flags.ts';
import { addRatingsInput, readInput } from '../input.ts';
import { note, print, printable, printJson, printTable } from '../output.ts';
import { withProgress } from '../progress.ts';
import { checkWritable, saveWhole } from '../save.ts';
import { describeLosses, describeSize } from '../summary.ts';

const optionSets = [
  optionCatalog.calls.train,
  algorithmOptions(),
  optionCatalog.calls.trainAndScore,
];

function printResults({ model, holdout, baseline }: ScoredModel): void {
  const { algorithm, ...settings } = model.info.options;
  print(
    `Trained ${algorithm}: ${Object.entries(settings)
      .map((setting) => setting.join(' '))
      .join(', ')}`,
  );
  if (holdout && baseline) {
    const row = (name: string, { rmse, mae }: Evaluation) => [name, rmse, mae];
    print('\nError on held-out ratings (lower is better)');
    printTable(['', 'RMSE', 'MAE'], [row(algorithm, holdout), row('baseline', baseline)]);
  }
  const [user] = model.users;
  print(`\nTop ten for user ${printable(user)}`);
  printTable(
    ['item', 'predicted rating'],
    model.recommend(user).map(({ item, rating }) => [item, rating]),
  );
  print();
}

async function run(file: string | undefined, flags: Flags & { out?: string }): Promise<void> {
  if (flags.out !== undefined) checkWritable(flags.out, file);
  const ratings = await readInput(file, flags);
  if (!flags.json) print(`Read ${describeSize(ratings)}`);
  for (const line of describeLosses(ratings)) note(`Rows: ${line}`);

  const options = pick(flags, ...optionSets);
  const scored = await withProgress((onProgress) =>
    trainAndScore(ratings, { ...options, onProgress }),
  );
  const { model, holdout, baseline } = scored;
  if (flags.out !== undefined) saveWhole(flags.out, model.toBytes());

  if (flags.json) printJson({ info: model.info, holdout, baseline });
  else printResults(scored);
  if (flags.out !== undefined) {
    note(`Saved ${flags.out}. It holds every user's history: keep it as private as the data.`);
  } else if (!flags.json) {
    note('Nothing was saved. Add --out model.lowrank to keep the model.');
  }
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('Score a hold-out beside the baseline, then fit every row.')
    .option('--out <file>', "Where to save the model. It holds every user's history.")
    .option('--json', 'Print { info, holdout, baseline }.');
  for (const set of optionSets) addFlags(command, 'Training:', set);
  addRatingsInput(command).action(run);
}
