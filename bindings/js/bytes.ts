import { joined } from './joined.ts';

/** Safari's streams are not async iterable. An abort cancels the stream, even a stalled one. */
export async function* chunksOf<Chunk>(
  stream: ReadableStream<Chunk>,
  signal?: AbortSignal,
): AsyncIterable<Chunk> {
  const reader = stream.getReader();
  const close = () => {
    signal?.removeEventListener('abort', close);
    reader.cancel().catch(() => {});
    reader.releaseLock();
  };
  signal?.addEventListener('abort', close);
  try {
    signal?.throwIfAborted();
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    close();
  }
}

/** All the chunks in one new array. If `expected` is their size, they are copied only once. */
export async function collect(
  chunks: AsyncIterable<Uint8Array>,
  expected = 0,
): Promise<Uint8Array<ArrayBuffer>> {
  const first = new Uint8Array(expected);
  const rest: Uint8Array[] = [];
  let filled = 0;
  for await (const chunk of chunks) {
    if (rest.length === 0 && filled + chunk.length <= expected) {
      first.set(chunk, filled);
      filled += chunk.length;
    } else {
      // Copied, since a stream may reuse its buffer.
      rest.push(new Uint8Array(chunk));
    }
  }
  return filled === expected && rest.length === 0
    ? first
    : joined([first.subarray(0, filled), ...rest]);
}
