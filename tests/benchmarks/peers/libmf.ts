import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { findProgram } from '../../../bindings/toolchain/commands.ts';
import { type Fold, scratch } from '../datasets.ts';
import { threads } from '../measure.ts';

export interface LibmfSettings {
  factors: number;
  penalty: number;
  rate: number;
}

/** The first is the quickest of 50 trials on ML-1M. The others give it a chance on other data. */
export const libmfSettings: LibmfSettings[] = [
  { factors: 192, penalty: 0.0342, rate: 0.07 },
  { factors: 128, penalty: 0.035, rate: 0.08 },
  { factors: 64, penalty: 0.045, rate: 0.1 },
  { factors: 32, penalty: 0.05, rate: 0.1 },
];

export const mfTrain = findProgram('mf-train');

/** The fields of each epoch's line, and the second at which it came. */
async function epochLines(fold: Fold, settings: LibmfSettings, epochs: number, extra: string[]) {
  const flags = {
    '-k': settings.factors,
    '-l2': settings.penalty,
    '-r': settings.rate,
    '-t': epochs,
    '-s': threads,
  };
  const words = [
    ...Object.entries(flags).flat().map(String),
    ...extra,
    fold.trainingFile,
    join(scratch, 'libmf-model'),
  ];
  const lines: { fields: number[]; second: number }[] = [];
  for await (const line of createInterface(spawn(mfTrain ?? '', words).stdout)) {
    const fields = line.trim().split(/\s+/).map(Number);
    if (fields[0] === lines.length) lines.push({ fields, second: performance.now() / 1000 });
  }
  if (lines.length !== epochs) throw new Error(`mf-train ${words.join(' ')} did not finish.`);
  return lines;
}

/** The test RMSE after each epoch. */
export async function libmfErrors(
  fold: Fold,
  settings: LibmfSettings,
  epochs: number,
): Promise<number[]> {
  return (await epochLines(fold, settings, epochs, ['-p', fold.testFile])).map(
    ({ fields }) => fields[2],
  );
}

/** The epochs alone, from the pace of its lines. Its reading, shuffling and saving are not counted. */
export async function libmfSeconds(
  fold: Fold,
  settings: LibmfSettings,
  epochs: number,
): Promise<number> {
  const lines = await epochLines(fold, settings, epochs + 1, []);
  return lines[epochs].second - lines[0].second;
}
