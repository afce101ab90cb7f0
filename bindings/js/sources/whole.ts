import { collect } from '../bytes.ts';
import { rethrow } from '../engine/guard.ts';
import { LowrankError, show } from '../errors.ts';
import { openSource, toBytes } from './source.ts';

/** All of a source's bytes, in a new array. `owner` names the call in an error. */
export async function readWhole(source: unknown, owner: string, signal?: AbortSignal) {
  const opened = await openSource(source, signal);
  if (!opened) {
    throw new LowrankError(
      'INVALID_ARGUMENT',
      `${owner} takes a file, bytes, a stream, a URL or a path, not ${show(source)}.`,
    );
  }
  const bytes = async function* () {
    for await (const chunk of opened.chunks) {
      signal?.throwIfAborted();
      yield toBytes(chunk);
    }
  };
  // A server may claim any length.
  const { size = 0 } = opened;
  return collect(bytes(), size > 0 && size < 2 ** 31 ? Math.floor(size) : 0).catch(rethrow);
}
