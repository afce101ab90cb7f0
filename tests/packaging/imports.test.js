import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { test } from 'node:test';
import { root } from '../support.js';

const data = ['core/base', 'core/data'];
const serving = [...data, 'core/solve', 'core/model'];
const page = ['web', 'web/ui', 'bindings/display'];
const steps = ['data', 'train', 'trust', 'explore', 'taste', 'export', 'learn'].map(
  (folder) => `web/${folder}`,
);
const beyondServing = ['readers', 'importing', 'training', 'matrices'].map(
  (folder) => `bindings/js/${folder}`,
);

/** What each layer may import besides itself. A file belongs to the longest that its path starts with. */
const layers = {
  'core/base': [],
  'core/data': ['core/base'],
  'core/text': data,
  'core/solve': data,
  'core/model': [...data, 'core/solve'],
  'core/evaluate': serving,
  'core/train': [...serving, 'core/evaluate'],
  'bindings/wasm': [...serving, 'core/text', 'core/evaluate', 'core/train'],
  'bindings/wasm/serve': [...serving, 'bindings/wasm'],
  'bindings/js': [],
  'bindings/js/index.ts': ['bindings/js', 'bindings/js/sample.ts', ...beyondServing],
  'bindings/js/sample.ts': ['bindings/js', 'bindings/js/readers'],
  'bindings/js/readers': ['bindings/js'],
  'bindings/js/importing': ['bindings/js', 'bindings/js/readers'],
  'bindings/js/training': ['bindings/js'],
  'bindings/js/matrices': ['bindings/js'],
  'bindings/display': [],
  'bindings/cli': ['bindings/display', 'package.json'],
  web: ['bindings/display'],
  ...Object.fromEntries(steps.map((step) => [step, [...page, 'web/state', ...steps]])),
  'web/ui': page,
  'web/state': ['web', 'bindings/display'],
  'web/shell': [...page, 'web/state', ...steps],
  'web/main.tsx': ['web/shell', 'web/state'],
};

const layerOf = (path) =>
  Object.keys(layers)
    .filter((layer) => path === layer || path.startsWith(`${layer}/`))
    .sort()
    .at(-1) ?? path;

/** Within the API a type may be named from anywhere, since it leaves nothing in a bundle. */
function importsOf(file) {
  const text = readFileSync(join(root, file), 'utf8');
  if (/\.(cpp|h)$/.test(file))
    return Array.from(text.matchAll(/^#include "(.*)"/gm), ([, path]) => path);
  const code = file.startsWith('bindings/js') ? text.replaceAll(/^import type [^;]*;/gm, '') : text;
  return Array.from(code.matchAll(/(?:from |import ?\(?)'(\.[^']*)'/g), ([, path]) =>
    posix.join(posix.dirname(file), path),
  );
}

test('imports point one way, and the CLI and the page use only the public entries', () => {
  const files = ['core', 'bindings', 'web']
    .flatMap((top) =>
      readdirSync(join(root, top), { recursive: true }).map(
        (name) => `${top}/${name.replaceAll(sep, '/')}`,
      ),
    )
    .filter((file) => /\.(tsx?|cpp|h)$/.test(file) && !file.startsWith('bindings/toolchain'));
  const edges = files.flatMap((file) => importsOf(file).map((target) => [file, target]));
  assert.ok(edges.length > files.length);
  const wrong = edges.filter((edge) => {
    const [from, to] = edge.map(layerOf);
    return from !== to && !layers[from]?.includes(to);
  });
  assert.deepEqual(wrong, []);
});
