import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { findBrowsers } from './browsers.ts';
import { compile, type Tree } from './cmake.ts';
import { run, SetupError, type Variables } from './commands.ts';
import type { Compilers } from './compilers.ts';
import { root } from './paths.ts';
import { pythonWithSafetensors } from './python.ts';

function runNative(compilers: Compilers, tree: Tree): void {
  const folder = compile(compilers, tree, 'core_tests');
  const jobs = String(availableParallelism());
  run('ctest', ['--test-dir', folder, '--output-on-failure', '--progress', '--parallel', jobs], {
    variables: compilers.variables,
  });
}

function runNode(folder: string, variables?: Variables): void {
  const files = readdirSync(join(root, 'tests', folder))
    .filter((file) => file.endsWith('.test.js'))
    .map((file) => join('tests', folder, file));
  run(process.execPath, ['--import', 'tsx', '--test', '--test-reporter=spec', ...files], {
    variables,
  });
}

function runBrowsers(all: boolean): void {
  for (const browser of findBrowsers(all)) {
    runNode('browser', { LOWRANK_BROWSER: JSON.stringify(browser) });
  }
}

const suites: Record<string, (compilers: Compilers) => void> = {
  core: (compilers) => runNative(compilers, 'native'),
  api: () => runNode('api'),
  cli: () => runNode('cli'),
  // CI is where Python and a second browser are worth their downloads.
  packaging: () =>
    runNode('packaging', { LOWRANK_PYTHON: process.env.CI && pythonWithSafetensors() }),
  browser: () => runBrowsers(Boolean(process.env.CI)),
  sanitizers: (compilers) => {
    runNative(compilers, 'address');
    runNative(compilers, 'thread');
  },
};

/** Runs the named suites, or all but the sanitizers. */
export function test(compilers: Compilers, names: string[]): void {
  const all = Object.keys(suites);
  for (const name of names.length > 0 ? names : all.filter((each) => each !== 'sanitizers')) {
    if (!all.includes(name)) throw new SetupError(`No suite "${name}". Try ${all.join(', ')}.`);
    suites[name](compilers);
  }
}
