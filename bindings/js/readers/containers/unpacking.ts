import { untilAborted } from '../../abort.ts';
import { Connection } from '../../engine/connection.ts';
import { notStarted } from '../../engine/guard.ts';
import type { Origin } from '../../engine/reading-data.ts';

export interface UnpackSettings {
  sheet?: string | number;
  padsDecimals: boolean;
  /** Whether lists and maps within a record stand for rows of ratings. */
  unfolds: boolean;
  /** Whether a row of JSON that is broken is skipped. */
  skips?: boolean;
  /** For a Parquet table in files of these sizes: the columns to give as they are, and not as CSV. */
  parts?: { names: string[]; sizes: number[] };
}

/** A part of the file as CSV, and what is known of the file by then. */
export interface Unpacked {
  text: Uint8Array;
  origin: Origin;
  /** Of the file, where it is read only after all of it has come. */
  fraction?: number;
  sheet?: string;
  sheets?: string[];
  /** With `parts`, those of one file. */
  columns?: ArrayLike<unknown>[];
}

const programs = {
  json: () => import('#unpacker/json'),
  parquet: () => import('#unpacker/parquet'),
  xlsx: () => import('#unpacker/xlsx'),
};

export type Unpackable = keyof typeof programs;

/** Turns a file into CSV in a worker of its own, which ends with the reading. */
export async function* unpack(
  format: Unpackable,
  chunks: AsyncIterable<Uint8Array>,
  settings: UnpackSettings,
  signal?: AbortSignal,
): AsyncIterable<Unpacked> {
  const connection = await programs[format]()
    .then((program) => new Connection(program))
    .catch(notStarted);
  const close = () => connection.close();
  const call = (name: string, ...parameters: unknown[]) => {
    const reply = untilAborted(connection.send({ job: 0, threads: 1, name, parameters }), signal);
    // Its failure is thrown where it is awaited.
    reply.catch(() => {});
    return reply as Promise<Unpacked | undefined>;
  };
  signal?.addEventListener('abort', close);
  try {
    // One call is always ahead, so that the two workers run side by side.
    let ahead = call('start', settings);
    for await (const chunk of chunks) {
      const part = await ahead;
      ahead = call('push', new Uint8Array(chunk));
      if (part) yield part;
    }
    for (let ended = false, first = true; !ended; first = false) {
      const part = await ahead;
      ended = !part && !first;
      if (!ended) ahead = call('next');
      if (part) yield part;
    }
  } finally {
    signal?.removeEventListener('abort', close);
    close();
  }
}
