import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, note, run, SetupError } from './commands.ts';
import { cacheFolder } from './paths.ts';

/**
 * The folder of a conda-forge environment with these packages, made on first use. `otherwise` says
 * what would do in its place, for a machine with no conda client.
 */
export function environment(name: string, packages: string[], otherwise: string): string {
  const version = createHash('sha256').update(packages.join(' ')).digest('hex').slice(0, 8);
  const prefix = join(cacheFolder, `${name}-${version}`);
  const stamp = join(prefix, 'lowrank-ready');
  if (existsSync(stamp)) return prefix;

  const client =
    findProgram('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!client) {
    throw new SetupError(
      `lowrank needs its ${name}. Install micromamba (https://mamba.readthedocs.io), mamba or ` +
        `conda and run this again: the rest is fetched for you, with no root.\nOr ${otherwise}.`,
    );
  }
  note(`Fetching the ${name} from conda-forge into ${prefix}. This happens once.`);
  // Left by an install that was cut short.
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run(client, ['create', '--yes', '--prefix', prefix, ...channel, ...packages], {
    output: 'on-failure',
  });
  writeFileSync(stamp, `${packages.join('\n')}\n`);
  return prefix;
}
