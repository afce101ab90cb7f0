import type { MainModule as Core } from '#wasm/train.d.ts';
import { LowrankError } from '../errors.ts';
import { engineFailed, guard, noRoomForInstance, outOfMemory } from './guard.ts';
import type { Call, Reply, Start } from './protocol.ts';
import { createTasks, type Tasks } from './tasks.ts';
import { buffersIn, freeCopies } from './transfer.ts';

/** From Emscripten's glue, which comes before this in the same script. */
declare function createCore(settings: object): Promise<Core>;
declare const scriptVersion: string;
declare function postMessage(reply: Reply, transfer: ArrayBuffer[]): void;

const pagesPerGigabyte = 2 ** 14;

/** A shared memory reserves its maximum at once, and a phone may refuse so much. */
function sharedMemory(maximum = 4 * pagesPerGigabyte): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 256, maximum, shared: true });
  } catch (error) {
    if (maximum > pagesPerGigabyte) return sharedMemory(maximum / 2);
    throw error;
  }
}

async function start({ module, threads, shared, version }: Start): Promise<Core> {
  if (version !== scriptVersion)
    throw engineFailed('its worker file is from another version. Copy lowrank/worker.js anew.');
  const core = await createCore({
    poolSize: threads - 1,
    wasmMemory: shared ? sharedMemory() : undefined,
    printErr() {},
    // At once, since the glue has no way to hear of a later failure.
    instantiateWasm: (imports: WebAssembly.Imports, receive: (...parts: unknown[]) => void) =>
      receive(new WebAssembly.Instance(module, imports), module),
  });
  core.startThreads(threads);
  return core;
}

function fail(cause: unknown, ofRangeError: (cause: unknown) => LowrankError): void {
  const known = cause instanceof RangeError ? ofRangeError(cause) : cause;
  const { code, message } = known instanceof LowrankError ? known : engineFailed(cause);
  postMessage({ error: { code, message } }, []);
}

function serve(core: Core): void {
  const jobs = new Map<number, Tasks>();
  self.onmessage = ({ data: { job, threads, name, parameters } }: MessageEvent<Call>) => {
    const tasks = jobs.get(job) ?? createTasks(core);
    if (name === 'release') jobs.delete(job);
    else jobs.set(job, tasks);
    try {
      core.limitThreads(threads);
      const task = tasks[name as keyof Tasks] as (...all: unknown[]) => unknown;
      const result = guard(core, () => task(...parameters));
      postMessage({ result }, buffersIn(result));
    } catch (error) {
      fail(error, outOfMemory);
    }
    freeCopies(parameters);
  };
  postMessage({ result: undefined }, []);
}

// The threads run this script too, and the glue has already taken over there.
if (!self.name?.startsWith('em-pthread')) {
  self.onmessage = ({ data }: MessageEvent<Start>) =>
    start(data).then(serve, (error) => fail(error, noRoomForInstance));
}
