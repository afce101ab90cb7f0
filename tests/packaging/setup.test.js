import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { root, scratchFolder } from '../support.js';

test('with no compiler and no conda, set-up prints one message on what to install', () => {
  const empty = scratchFolder();
  const parameters = ['--import', 'tsx', 'bindings/toolchain/main.ts', 'build'];
  const env = { PATH: empty, LOWRANK_CACHE: empty };
  const { status, stdout, stderr } = spawnSync(process.execPath, parameters, {
    cwd: root,
    env,
    encoding: 'utf8',
  });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(
    stderr,
    /^lowrank needs its toolchain. Install micromamba.*\nOr put Emscripten.*\n$/,
  );
});
