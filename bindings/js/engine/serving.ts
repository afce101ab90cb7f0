import type { MainModule } from '#wasm/serve.d.ts';
import { gunzip } from '../bytes.ts';
import { engineFailed, outOfMemory } from './guard.ts';

/** @internal */
export type ServingCore = MainModule;

/**
 * Makes an instance of the small binary that answers on the calling thread. Each model gets its
 * own, which the garbage collector frees along with it.
 * @internal
 */
export type StartServing = () => ServingCore;

let loading: Promise<StartServing> | undefined;

async function load(): Promise<StartServing> {
  const { gzipped, createCore } = await import('#engine/serve');
  const wasmBinary = await gunzip(gzipped);
  return () => {
    try {
      // Not `instantiateWasm`, with which the glue cannot start synchronously.
      return createCore({ wasmBinary, printErr() {} });
    } catch (error) {
      throw error instanceof RangeError ? outOfMemory(error) : engineFailed(error);
    }
  };
}

/** @internal */
export function loadServing(): Promise<StartServing> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw engineFailed(error);
  });
  return loading;
}
