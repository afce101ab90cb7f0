import { type ErrorCode, LowrankError, messageOf } from '../errors.ts';

/** The part of a binary that recovers from an exception. */
interface Runtime {
  stackSave(): number;
  stackRestore(pointer: number): void;
  recover(rethrow: () => never): string;
}

export function outOfMemory(cause?: unknown): LowrankError {
  return new LowrankError(
    'OUT_OF_MEMORY',
    'This needs more memory than there is here, where WebAssembly has 4 GB at most. Use fewer `factors` or fewer rows.',
    { cause },
  );
}

export function noRoomForInstance(cause: unknown): LowrankError {
  return new LowrankError(
    'OUT_OF_MEMORY',
    'There is no memory left to start WebAssembly. Keep fewer models alive: a browser has room for about a hundred.',
    { cause },
  );
}

/** Only its words tell the host's failure to make an array from a caller's own `RangeError`. */
export function isOutOfMemory(error: unknown): boolean {
  return error instanceof RangeError && /allocat|memory|typed array length/i.test(error.message);
}

/** Throws a failed allocation as `OUT_OF_MEMORY`, and anything else as it is. */
export function rethrow(error: unknown): never {
  throw isOutOfMemory(error) ? outOfMemory(error) : error;
}

/** For work on the calling thread that makes arrays as large as the data. */
export function allocating<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    rethrow(error);
  }
}

export function engineFailed(cause: unknown): LowrankError {
  return new LowrankError('ENGINE_FAILED', `The engine failed: ${messageOf(cause)}`, { cause });
}

/** Codes a failure to fetch a chunk or to start it, as happens offline or after a new deployment. */
export function notStarted(error: unknown): never {
  throw error instanceof LowrankError ? error : engineFailed(error);
}

/**
 * Runs calls into C++, and turns what they throw into a `LowrankError`. An exception that leaves
 * WebAssembly keeps its stack and its memory, and a few thousand of those would end in a trap.
 */
export function guard<Result>(runtime: Runtime, call: () => Result): Result {
  const stack = runtime.stackSave();
  try {
    return call();
  } catch (error) {
    runtime.stackRestore(stack);
    if (error instanceof WebAssembly.RuntimeError) throw engineFailed(error);
    if (!(error instanceof WebAssembly.Exception)) rethrow(error);
    const text = runtime.recover(() => {
      throw error;
    });
    const [, code, message] = text.match(/^([A-Z_]+): (.*)$/s) ?? [];
    if (code) throw new LowrankError(code as ErrorCode, message);
    throw text ? engineFailed(text) : outOfMemory();
  }
}
