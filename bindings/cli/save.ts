import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  fstatSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Model } from 'lowrank';
import { Failure, WrongCall } from './failure.ts';
import { note } from './output.ts';

function cannotWrite(path: string, error: unknown): Failure {
  const { code, message } = error as NodeJS.ErrnoException;
  return new Failure(
    `Could not write "${path}": ${code === 'ENOENT' ? 'its folder does not exist.' : message}`,
  );
}

function isSameFile(path: string, input: string): boolean {
  if (!existsSync(path) || (input !== '-' && !existsSync(input))) return false;
  const [target, source] = [statSync(path), input === '-' ? fstatSync(0) : statSync(input)];
  return target.isFile() && target.dev === source.dev && target.ino === source.ino;
}

/** Fails now, and not after the work, if the path cannot take the result. */
export function checkWritable(path: string, input?: string): void {
  if (
    path === '' ||
    path === '-' ||
    path.endsWith('/') ||
    (existsSync(path) && statSync(path).isDirectory())
  ) {
    throw new WrongCall(`--out must name a file, not "${path}".`);
  }
  if (input !== undefined && isSameFile(path, input)) {
    throw new WrongCall(`--out "${path}" would overwrite the input. Choose another name.`);
  }
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export function saveModel(path: string, model: Model): void {
  saveWhole(path, model.toBytes());
  note(`Saved ${path}. It holds every user's history: to publish it, use lowrank export.`);
}

/** Writes the file whole or not at all. One that it replaces passes on its permissions. */
export function saveWhole(path: string, content: Uint8Array | string): void {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) {
      // A pipe or a device must be written to, not replaced.
      writeFileSync(path, content);
      return;
    }
    const target = existing ? realpathSync(path) : path;
    temporary = join(dirname(target), `.lowrank-${randomUUID()}`);
    writeFileSync(temporary, content, { flag: 'wx', flush: true, mode: existing?.mode });
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw cannotWrite(path, error);
  }
}
