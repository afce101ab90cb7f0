import { signal } from '@preact/signals';
import {
  type Progress,
  type Ratings,
  type ReadOptions,
  type RunOptions,
  readRatings,
  type ScoredModel,
  sampleRatings,
  trainAndScore,
} from 'lowrank';

type Step = 'read' | 'train';

/** The file in hand, if the data is not the sample, and how to read it. */
export const source = signal<{ file: File; options: ReadOptions } | undefined>(undefined);
export const ratings = signal<Ratings | undefined>(undefined);
export const result = signal<(ScoredModel & { seconds: number }) | undefined>(undefined);
export const running = signal<Step | undefined>(undefined);
export const progress = signal<Progress | undefined>(undefined);
export const failure = signal<{ step: Step; message: string } | undefined>(undefined);

let cancelling = new AbortController();
let stopping = new AbortController();

/** Runs one step in place of whatever is running. */
async function run(step: Step, work: (options: RunOptions) => Promise<void>): Promise<void> {
  cancelling.abort();
  cancelling = new AbortController();
  const { signal } = cancelling;
  running.value = step;
  result.value = progress.value = failure.value = undefined;
  try {
    await work({
      signal,
      onProgress(next) {
        progress.value = next;
      },
    });
  } catch (error) {
    if (!signal.aborted) failure.value = { step, message: (error as Error).message };
  }
  if (!signal.aborted) running.value = undefined;
}

function load(read: (options: RunOptions) => Promise<Ratings>): Promise<void> {
  ratings.value = undefined;
  return run('read', async (options) => {
    ratings.value = await read(options);
  });
}

export function openFile(file: File, options: ReadOptions = {}): Promise<void> {
  source.value = { file, options };
  return load((running) => readRatings(file, { ...options, ...running }));
}

export function openSample(): Promise<void> {
  source.value = undefined;
  return load(sampleRatings);
}

export function startTraining(data: Ratings): Promise<void> {
  stopping = new AbortController();
  return run('train', async (options) => {
    const start = performance.now();
    const scored = await trainAndScore(data, { ...options, stop: stopping.signal });
    result.value = { ...scored, seconds: (performance.now() - start) / 1000 };
  });
}

export function stopTraining(): void {
  stopping.abort();
}
