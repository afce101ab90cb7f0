import { type Command, Option } from 'commander';
import { type Algorithm, optionCatalog, type Ratings, split } from 'lowrank';
import { toNumber } from '../../display/flags.ts';
import { addAttributeFlags, withTables } from '../attributes.ts';
import { WrongCall } from '../failure.ts';
import { addFlags, algorithmOptions, type Flags, pick } from '../flags.ts';
import { readInput, sampleFlag } from '../input.ts';
import { onFolds, onPairs } from '../measure.ts';
import { addFormatFlags, note, printRecords } from '../output.ts';
import { noteLosses } from '../summary.ts';

type EvaluateFlags = Flags & { algorithm?: string[]; test?: string[] };

const { calls, algorithms } = optionCatalog;
const { algorithm: _, ...trainFlags } = calls.train;
const columns = [
  'algorithm',
  'rmse',
  'mae',
  'ndcg',
  'precision',
  'recall',
  'coverage',
  'seconds',
] as const;

function toAlgorithms(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !Object.hasOwn(algorithms, name));
  if (unknown === undefined) return names;
  throw new WrongCall(
    `There is no algorithm "${unknown}". Choose among ${Object.keys(algorithms).join(', ')}.`,
  );
}

/** The flags that this algorithm takes. The two that are added for comparison keep their defaults. */
function optionsFor(algorithm: Algorithm, flags: EvaluateFlags, named: string[]): Flags {
  const sets = named.includes(algorithm)
    ? [algorithms[algorithm], trainFlags]
    : [{ threads: trainFlags.threads, seed: trainFlags.seed }];
  return { ...pick(flags, ...sets), algorithm };
}

async function read(file: string | undefined, flags: Flags): Promise<Ratings> {
  const ratings = await readInput(file, flags);
  noteLosses(ratings);
  return ratings;
}

async function readPairs(
  files: string[],
  first: Ratings,
  flags: EvaluateFlags,
): Promise<Ratings[][]> {
  if (!flags.test) return [Object.values(await split(first, pick(flags, calls.split)))];
  const pairs: Ratings[][] = [];
  for (const [index, test] of flags.test.entries()) {
    const same = { ...flags, kind: first.kind };
    pairs.push([index === 0 ? first : await read(files[index], same), await read(test, same)]);
  }
  return pairs;
}

async function run(files: string[], typed: EvaluateFlags): Promise<void> {
  const flags = await withTables(typed);
  if (files.length !== (flags.test?.length ?? Math.min(files.length, 1))) {
    throw new WrongCall('Give one file, or as many files after --test as before it.');
  }
  const ratings = await read(files[0], flags);
  const named = flags.algorithm ?? [optionCatalog.defaultAlgorithms[ratings.kind]];
  for (const name of Object.keys(pick(flags, algorithmOptions()))) {
    if (!named.some((each) => name in algorithms[each as Algorithm]))
      throw new WrongCall(`None of ${named.join(', ')} has the option ${name}.`);
  }
  const pairs = flags.folds === undefined ? await readPairs(files, ratings, flags) : undefined;
  const results = [];
  for (const algorithm of new Set([
    ...named,
    ...(ratings.kind === 'ratings' ? ['baseline'] : []),
    'popularity',
  ] as Algorithm[])) {
    const options = optionsFor(algorithm, flags, named);
    const measures = await (pairs
      ? onPairs(pairs, options, flags)
      : onFolds(ratings, options, flags));
    results.push({ algorithm, ...measures });
  }
  if (results[0].overlap)
    note(`Test rows that are also in training were left out: ${results[0].overlap} a file.`);
  printRecords(
    flags,
    results,
    columns.filter((name) => ratings.kind === 'ratings' || (name !== 'rmse' && name !== 'mae')),
    results,
  );
}

export function addEvaluate(program: Command): void {
  const oneSplit = ['testFraction', 'by'];
  const command = program
    .command('evaluate')
    .description('Compare algorithms on held-out rows, beside the baseline and popularity.')
    .argument(
      '[files...]',
      'A file of ratings; or with --test, the training file of each published fold.',
    )
    .option(...sampleFlag)
    .option('--algorithm <a,b,…>', `Among: ${Object.keys(algorithms).join(' ')}`, toAlgorithms)
    .addOption(
      new Option('--test <files...>', 'The test file of each fold, in the same order.').conflicts([
        ...oneSplit,
        'folds',
        'sample',
      ]),
    )
    .addOption(
      new Option('--folds <number>', 'Cross-validate, in place of one split.')
        .argParser(toNumber)
        .conflicts(oneSplit),
    );
  for (const set of [calls.split, calls.evaluate]) addFlags(command, 'Judging:', set);
  for (const set of [trainFlags, algorithmOptions()]) addFlags(command, 'Training:', set);
  addFlags(command, 'Reading:', calls.readRatings);
  addFormatFlags(addAttributeFlags(command)).action(run);
}
