import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { SetupError } from './commands.ts';
import { wasmFolder } from './paths.ts';

/** Emscripten's script for a binary, less the CommonJS and AMD exports that confuse bundlers. */
function glueOf(name: string): string {
  const glue = readFileSync(join(wasmFolder, `${name}.js`), 'utf8');
  return rewritten(glue, /if \(typeof exports === 'object'.*?=> createCore\);/s, '');
}

function rewritten(glue: string, pattern: RegExp, replacement: string): string {
  if (!pattern.test(glue)) throw new SetupError(`Emscripten's glue no longer holds ${pattern}.`);
  return glue.replace(pattern, replacement);
}

/** The glue has no way to start at once from a module that is already compiled. */
function servingGlue(): string {
  const compiling = /var binary=getBinarySync\(file\);module=new WebAssembly\.Module\(binary\);/;
  return rewritten(glueOf('serve'), compiling, 'module=Module.compiled;');
}

const exported = (values: Record<string, string>) =>
  Object.entries(values)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`)
    .join('');

/** Makes each `#engine/NAME` and `#unpacker/NAME` a chunk of its own, with this content. */
function chunkPlugin(chunks: Record<string, string>): Plugin {
  return {
    name: 'chunks',
    setup(build) {
      build.onResolve({ filter: /^#(engine|unpacker)\// }, ({ path }) => ({
        path: path.replace('#engine/', '').replace('#unpacker/', 'unpacker-'),
        namespace: 'chunk',
      }));
      build.onLoad({ filter: /./, namespace: 'chunk' }, ({ path }) => ({
        contents: chunks[path],
        resolveDir: wasmFolder,
      }));
    },
  };
}

/** Runs the unpacker that the worker is named after, or else the training binary that is asked for. */
function workerFileOf(ending: string, unpackers: Record<string, string>): string {
  const scoped = (name: string) => `(() => {${glueOf(name)}\nreturn createCore;})()`;
  const branches = Object.entries(unpackers).map(
    ([name, script]) => `if (self.name === '${name}') {\n${script}} else `,
  );
  return `${branches.join('')}{
    const single = ${scoped('train')}, threaded = ${scoped('train_threaded')};
    const createCore = (settings) => (settings.wasmMemory ? threaded : single)(settings);
    ${ending}}\n`;
}

/**
 * Takes the bundled scripts of the engine's worker and of the unpackers. `plugin` puts each, with
 * its binary, inside a chunk: with no asset files or URLs in what ships, bundlers need no
 * configuration. `workerFile` holds them all, for a site that allows no worker from a blob.
 */
export function packWorkers({ worker, ...unpackers }: Record<string, string>) {
  const version = createHash('sha256')
    .update([worker, glueOf('train'), glueOf('train_threaded'), ...Object.values(unpackers)].join())
    .digest('hex')
    .slice(0, 12);
  const ending = `\nconst scriptVersion = '${version}';\n${worker}`;
  const binary = (name: string) => `export { default as packed } from './${name}.wasm.xz';`;
  const chunks: Record<string, string> = {
    serve: `${servingGlue()}\nexport { createCore };\n${binary('serve')}`,
  };
  for (const name of ['train', 'train_threaded'])
    chunks[name] = exported({ name, version, script: glueOf(name) + ending }) + binary(name);
  for (const [name, script] of Object.entries(unpackers))
    chunks[`unpacker-${name}`] = exported({ name, script });
  return { plugin: chunkPlugin(chunks), workerFile: workerFileOf(ending, unpackers) };
}
