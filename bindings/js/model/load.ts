import { untilAborted } from '../abort.ts';
import { collect } from '../bytes.ts';
import { loadServing } from '../engine/serving.ts';
import { LowrankError, show } from '../errors.ts';
import { parseOptions } from '../options/parse.ts';
import { type LoadOptions, loadFields } from '../options/running.ts';
import { type ByteSource, openSource, toBytes } from '../readers/source.ts';
import { readModel } from './file.ts';
import { Model } from './model.ts';

async function* bytesOf(source: unknown, signal?: AbortSignal): AsyncIterable<Uint8Array> {
  const opened = await openSource(source, signal);
  if (!opened) {
    throw new LowrankError(
      'INVALID_ARGUMENT',
      `loadModel takes a file, bytes, a stream, a URL or a path, not ${show(source)}.`,
    );
  }
  for await (const chunk of opened.chunks) {
    signal?.throwIfAborted();
    yield toBytes(chunk);
  }
}

/** Opens what `toBytes` gave. The model gives the same answers as the one that was saved. */
export async function loadModel(source: ByteSource, options?: LoadOptions): Promise<Model> {
  const { signal } = parseOptions(loadFields, options, 'loadModel');
  signal?.throwIfAborted();
  const [bytes, start] = await untilAborted(
    Promise.all([collect(bytesOf(source, signal)), loadServing()]),
    signal,
  );
  const core = start();
  const model = new Model(readModel(bytes, core), () => core);
  // The first question has the core check the tensors, so that a bad file fails here.
  model.recommend(null, { count: 0 });
  return model;
}
