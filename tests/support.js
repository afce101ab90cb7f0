import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LowrankError, readRatings } from 'lowrank';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const cliPath = join(root, 'dist', 'cli.js');

/** Reads rows written as `a,x,5; b,y,4`. */
export function read(rows, options) {
  return readRatings(new Blob([rows.replaceAll('; ', '\n')]), options);
}

export function toCsv(ratings) {
  const lines = [...ratings].map(({ user, item, rating }) => `${user},"${item}",${rating}\n`);
  return `user,item,rating\n${lines.join('')}`;
}

/** For `assert.throws` and `assert.rejects`. */
export function coded(code, pattern = /./) {
  return (error) => {
    assert.ok(error instanceof LowrankError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, pattern);
    return true;
  };
}

export function assertClose(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}

export const itemsOf = (list) => list.map(({ item }) => item);

const scratch = mkdtempSync(join(tmpdir(), 'lowrank-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A folder that goes when the process ends. */
export const scratchFolder = () => mkdtempSync(join(scratch, 'folder-'));

/** Runs a module in a new process, which must end by itself, and returns what it prints. */
export function runModule(source, { cwd = root, flags = [], input } = {}) {
  const parameters = [...flags, '--input-type=module', '--eval', source];
  const result = spawnSync(process.execPath, parameters, {
    cwd,
    input,
    encoding: 'utf8',
    timeout: 60_000,
  });
  assert.equal(result.status, 0, result.stderr);
  return result.stdout.trim();
}

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
