type NumberArray = Uint8Array | Uint32Array | Float32Array | Float64Array;

/** The buffers of all the typed arrays in a message. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

const sliceMilliseconds = 10;
let lastPause = 0;

/** Lets a page paint and answer input, if this thread has been busy for a while. */
export async function breathe(): Promise<void> {
  if (performance.now() - lastPause < sliceMilliseconds) return;
  // Unlike a timer, a message is not delayed in a background tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  port1.close();
  lastPause = performance.now();
}

async function copyArray(array: NumberArray): Promise<NumberArray> {
  const step = 2 ** 22 / array.BYTES_PER_ELEMENT;
  // Not `constructor`: that of a Node Buffer is deprecated, and may share memory.
  const Type = array.BYTES_PER_ELEMENT === 1 ? Uint8Array : array.constructor;
  const copy = new (Type as new (length: number) => NumberArray)(array.length);
  for (let start = 0; start < array.length; start += step) {
    if (start > 0) await breathe();
    copy.set(array.subarray(start, start + step), start);
  }
  return copy;
}

/**
 * A copy whose buffers can be given away. `postMessage` would copy them all at once, which blocks
 * for 300 ms at 128 MB.
 */
export async function copyInSlices<Value>(value: Value): Promise<Value> {
  if (ArrayBuffer.isView(value)) return (await copyArray(value as unknown as NumberArray)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const copy = (Array.isArray(value) ? [] : {}) as Record<string, unknown>;
  for (const [key, member] of Object.entries(value)) copy[key] = await copyInSlices(member);
  return copy as Value;
}
