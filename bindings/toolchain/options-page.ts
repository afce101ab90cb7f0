import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { OptionSet } from 'lowrank';
import { distFolder } from './paths.ts';

const running = ['signal', 'onProgress', 'threads'];

function section(title: string, set: OptionSet, keep: (name: string) => boolean): string {
  const rows = Object.entries(set)
    .filter(([name]) => keep(name))
    .map(([name, { expected, default: value, description }]) => {
      const shown =
        value === undefined ? '' : `\`${typeof value === 'string' ? `'${value}'` : value}\``;
      return `| \`${name}\` | ${expected} | ${shown} | ${description} |\n`;
    });
  if (rows.length === 0) return '';
  return `\n## ${title}\n\n| Option | Value | Default | Meaning |\n|---|---|---|---|\n${rows.join('')}`;
}

/** The text of docs/options.md, from the built library. */
export async function optionsPage(): Promise<string> {
  const library: typeof import('lowrank') = await import(
    pathToFileURL(join(distFolder, 'index.js')).href
  );
  const { calls, algorithms } = library.optionCatalog;
  const own = (name: string) => !running.includes(name);
  return [
    '# Options\n\n`npm run docs` writes this page from `bindings/js/options`. On the command line an option is a\n',
    'flag in kebab case: `onBadRow` is `--on-bad-row`. An unknown option is an error.\n',
    section('Every call that runs in the worker', calls.train, (name) => !own(name)),
    ...Object.entries(calls).map(([name, set]) => section(`\`${name}\``, set, own)),
    ...Object.entries(algorithms).map(([name, set]) =>
      section(`\`train\` with \`algorithm: '${name}'\``, set, own),
    ),
  ].join('');
}
