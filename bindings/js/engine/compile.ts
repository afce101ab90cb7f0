import { XzReadableStream } from 'xz-decompress';
import { chunksOf, collect } from '../bytes.ts';
import { messageOf } from '../errors.ts';
import { engineFailed, isOutOfMemory, noRoomForInstance } from './guard.ts';
import { breathe } from './transfer.ts';

async function* unpacked(packed: Uint8Array<ArrayBuffer>): AsyncIterable<Uint8Array> {
  for await (const chunk of chunksOf(new XzReadableStream(new Blob([packed]).stream()))) {
    yield chunk;
    await breathe();
  }
}

/** The binaries are sound, so a failure is the host's refusal. The unpacker is WebAssembly too. */
function refused(error: unknown): never {
  if (isOutOfMemory(error)) throw noRoomForInstance(error);
  throw engineFailed(
    "its WebAssembly was refused. A content security policy needs `script-src 'wasm-unsafe-eval'`, " +
      `and an edge runtime needs lowrank/serve.wasm as the module of loadModel. (${messageOf(error)})`,
  );
}

/** Kept, so that a worker that starts anew has the code that the last one optimised. */
const modules = new Map<Uint8Array, Promise<WebAssembly.Module>>();

/** Makes a binary, as a chunk holds it, ready to run on this thread or in a worker. */
export function compile(packed: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  const module = modules.get(packed) ?? collect(unpacked(packed)).then(WebAssembly.compile);
  modules.set(packed, module);
  return module.catch((error) => {
    modules.delete(packed);
    refused(error);
  });
}
