import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, modelFromFactors, readRatings } from 'lowrank';
import { type Fold, scratch } from '../datasets.ts';
import { threads } from '../measure.ts';
import { rscript, runScript } from './conda-peers.ts';

/** A pair weighs `alpha × (1 + confidence × ln(count))`. */
export type AlsSettings = [factors: number, alpha: number, penalty: number, confidence: number];

export interface AlsPeer {
  name: string;
  fit(
    fold: Fold,
    settings: AlsSettings,
    iterations: number,
    ...extra: string[]
  ): { seconds: number; all: number; one: number };
}

const factorFile = join(scratch, 'factors');

function peer(name: string, program: () => string, script: string): AlsPeer {
  return {
    name,
    fit: (fold, [factors, ...weights], iterations, ...extra) =>
      runScript(program(), script, [
        fold.trainingFile,
        factorFile,
        factors,
        iterations,
        ...weights,
        threads,
        ...extra,
      ]),
  };
}

export const rsparse = peer('rsparse', rscript, 'rsparse_als.R');

/** Only where it is installed, since conda-forge may lack it. */
export const implicit =
  spawnSync('python3', ['-c', 'import implicit']).status === 0
    ? peer('implicit', () => 'python3', 'implicit_als.py')
    : undefined;

/** The NDCG@10 of the factors that the last fit wrote, by the same code as ours. */
export async function ndcgOfLastFit(fold: Fold, rank: number): Promise<number> {
  const [seen, test] = await Promise.all(
    [fold.trainingFile, fold.testFile].map((file) => readRatings(file, { kind: 'events' })),
  );
  const values = new Float32Array(new Uint8Array(readFileSync(factorFile)).buffer);
  const numbers = (length: number) => Array.from({ length }, (_, index) => index);
  const model = await modelFromFactors(
    {
      kind: 'events',
      rank,
      users: numbers(seen.userCount),
      items: numbers(seen.itemCount),
      userFactors: values.subarray(0, seen.userCount * rank),
      itemFactors: values.subarray(seen.userCount * rank),
    },
    { seen },
  );
  return (await evaluate(model, test)).ndcg ?? 0;
}
