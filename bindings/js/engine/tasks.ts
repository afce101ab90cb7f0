import type { MainModule, Reader, Training } from '#wasm/train.d.ts';
import type { Algorithm } from '../options/training.ts';
import type { Range, ReaderSettings, SparseRows } from './data.ts';

type Core = MainModule;
type AlgorithmOptions<Name extends Algorithm> = Parameters<Core[Name]>[2];
export type Method = {
  [Name in Algorithm]: { algorithm: Name } & AlgorithmOptions<Name>;
}[Algorithm];

const strictDecoder = new TextDecoder('utf-8', { fatal: true });

function isText(bytes: Uint8Array): boolean {
  try {
    strictDecoder.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * What one job can ask of the worker. Each call is short, so jobs take turns, and stopping one is
 * just not asking for more.
 */
export function createTasks(core: Core) {
  let reader: Reader;
  let training: Training;
  return {
    startReading(settings: ReaderSettings) {
      reader = new core.Reader(settings, isText);
    },
    read: (bytes: Uint8Array) => reader.push(bytes),
    finishReading: () => reader.finish(),

    startTraining(ratings: SparseRows, range: Range, method: Method) {
      training = core[method.algorithm](ratings, range, method as never) as Training;
    },
    /** Takes up to `most` steps, at least one, within about that time. Returns their losses. */
    step(most: number, milliseconds: number) {
      const end = performance.now() + milliseconds;
      const losses = [training.step()];
      while (losses.length < most && performance.now() < end) losses.push(training.step());
      return losses;
    },
    snapshot: () => training.model(),

    split: core.split,
    sample: core.sample,
    evaluate: core.evaluate,

    release() {
      reader?.delete();
      training?.delete();
    },
  };
}

export type Tasks = ReturnType<typeof createTasks>;
