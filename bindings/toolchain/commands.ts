import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root } from './paths.ts';

/** A failure whose message says all there is to say, with no stack. */
export class SetupError extends Error {}

export type Variables = Record<string, string | undefined>;

interface RunOptions {
  variables?: Variables;
  /** Where the command's standard output goes. `on-failure` holds back all that it prints. */
  output?: 'stdout' | 'stderr' | 'on-failure';
}

/** Notes go to standard error, which leaves standard output to the CLI's results. */
export function note(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function run(command: string, parameters: string[], options: RunOptions = {}): string {
  const { variables, output = 'stdout' } = options;
  const result = spawnSync(command, parameters, {
    cwd: root,
    env: { ...process.env, ...variables },
    stdio: output === 'on-failure' ? 'pipe' : ['ignore', output === 'stdout' ? 1 : 2, 2],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (result.status === 0) return result.stdout ?? '';
  const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
  throw new SetupError(`${result.stdout ?? ''}${result.stderr ?? ''}${command} failed: ${cause}`);
}

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
