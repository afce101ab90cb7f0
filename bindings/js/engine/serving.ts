import type { MainModule } from '#wasm/serve.d.ts';
import { compile } from './compile.ts';
import { engineFailed, noRoomForInstance, notStarted } from './guard.ts';

/** @internal */
export type ServingCore = MainModule;

/**
 * Makes an instance of the small binary that answers on the calling thread. Each model gets its
 * own, which the garbage collector frees along with it.
 * @internal
 */
export type StartServing = () => ServingCore;

async function load(given?: WebAssembly.Module): Promise<StartServing> {
  const { packed, createCore } = await import('#engine/serve');
  const compiled = given ?? (await compile(packed));
  return () => {
    try {
      return createCore({ compiled, printErr() {} });
    } catch (error) {
      throw error instanceof RangeError ? noRoomForInstance(error) : engineFailed(error);
    }
  };
}

/** @internal */
export function loadServing(module?: WebAssembly.Module): Promise<StartServing> {
  return load(module).catch(notStarted);
}
