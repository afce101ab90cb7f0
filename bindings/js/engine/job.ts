import { untilAborted } from '../abort.ts';
import type { Progress, RunOptions } from '../options/running.ts';
import { Engine } from './engine.ts';
import { rethrow } from './guard.ts';
import { nodeModule } from './node.ts';
import type { Tasks } from './tasks.ts';
import { copyInSlices } from './transfer.ts';

/** @internal */
export interface Job {
  call<Name extends keyof Tasks>(
    name: Name,
    ...parameters: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>>;
  /** As `call`, but gives away the buffers in the parameters, where that copies them. */
  give: Job['call'];
  report(progress: Omit<Progress, 'threads' | 'whyOneThread'>): void;
}

/** With fewer, a thread takes longer to start than it saves. */
const fewestRowsForThreads = 8192;

let jobCount = 0;

function defaultThreads(): number {
  const cores = nodeModule?.('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
  // Each thread is a worker to start, and past this many they wait for memory.
  return Math.min(cores || 1, 16);
}

/**
 * Opens one public call's line to the worker. `rows` is about how many its work has.
 * `end` must be called, unless the signal aborts.
 * @internal
 */
export async function startJob(options: RunOptions, rows: number): Promise<Job & { end(): void }> {
  const { signal, onProgress, threads: wanted = defaultThreads() } = options;
  signal?.throwIfAborted();
  const job = jobCount++;
  const needed = options.threads ?? (rows < fewestRowsForThreads ? 1 : wanted);
  const engine = Engine.acquire(needed, wanted > 1);
  const { connection, whyOneThread, ...started } = await untilAborted(engine.started, signal).catch(
    (error) => {
      engine.release(false);
      throw error;
    },
  );
  const threads = Math.min(wanted, started.threads);
  const send = (name: string, parameters: unknown[]) =>
    connection.send({ job, threads, name, parameters });
  let running = 0;
  let ended = false;
  const give = async (name: string, ...parameters: unknown[]) => {
    signal?.throwIfAborted();
    // A reader has one call ahead, which may come after the job has failed.
    if (ended) return;
    running++;
    return untilAborted(
      send(name, parameters).finally(() => running--),
      signal,
    );
  };
  const call = async (name: string, ...parameters: unknown[]) =>
    give(name, ...(await copyInSlices(parameters).catch(rethrow)));
  const end = () => {
    if (ended) return;
    ended = true;
    signal?.removeEventListener('abort', end);
    // It fails only if the worker is gone, and the job's memory with it.
    send('release', []).catch(() => {});
    engine.release(running > 0);
  };
  // A generator that nobody reads on would never come to its end.
  signal?.addEventListener('abort', end);
  return {
    call: call as Job['call'],
    give: give as Job['call'],
    report(progress) {
      signal?.throwIfAborted();
      onProgress?.({ ...progress, threads, ...(wanted > 1 && whyOneThread && { whyOneThread }) });
      signal?.throwIfAborted();
    },
    end,
  };
}

/** @internal */
export async function runJob<Result>(
  options: RunOptions,
  rows: number,
  work: (job: Job) => Promise<Result>,
): Promise<Result> {
  const job = await startJob(options, rows);
  try {
    return await untilAborted(work(job).catch(rethrow), options.signal);
  } finally {
    job.end();
  }
}
