import { untilAborted } from '../abort.ts';
import type { Progress, RunOptions } from '../options/running.ts';
import { Engine } from './engine.ts';
import { nodeModule } from './node.ts';
import type { Tasks } from './tasks.ts';
import { copyInSlices } from './transfer.ts';

/** @internal */
export interface Job {
  call<Name extends keyof Tasks>(
    name: Name,
    ...parameters: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>>;
  report(progress: Omit<Progress, 'threads' | 'whyOneThread'>): void;
}

let jobCount = 0;

function defaultThreads(): number {
  const cores = nodeModule?.('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
  // Each thread is a worker to start, and past this many they wait for memory.
  return Math.min(cores || 1, 16);
}

/**
 * Runs one public call's work in the worker.
 * @internal
 */
export async function runJob<Result>(
  options: RunOptions,
  work: (job: Job) => Promise<Result>,
): Promise<Result> {
  const { signal, onProgress, threads: wanted = defaultThreads() } = options;
  signal?.throwIfAborted();
  const job = jobCount++;
  const engine = Engine.acquire(wanted);
  let running = 0;
  try {
    const { connection, whyOneThread, ...started } = await untilAborted(engine.started, signal);
    const threads = Math.min(wanted, started.threads);
    const send = (name: string, parameters: unknown[]) =>
      connection.send({ job, threads, name, parameters });
    const call = async (name: string, ...parameters: unknown[]) => {
      const copies = await copyInSlices(parameters);
      signal?.throwIfAborted();
      running++;
      return send(name, copies).finally(() => running--);
    };
    const report: Job['report'] = (progress) => {
      signal?.throwIfAborted();
      onProgress?.({ ...progress, threads, ...(wanted > 1 && whyOneThread && { whyOneThread }) });
      signal?.throwIfAborted();
    };
    try {
      return await untilAborted(work({ call: call as Job['call'], report }), signal);
    } finally {
      // It fails only if the worker is gone, and the job's memory with it.
      send('release', []).catch(() => {});
    }
  } finally {
    engine.release(running > 0);
  }
}
