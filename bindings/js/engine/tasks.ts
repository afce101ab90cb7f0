import type {
  ClassHandle,
  Lesson,
  ListMaker,
  MainModule,
  RankingOptions,
  Reader,
  Training,
  Trials,
} from '#wasm/train.d.ts';
import type { Algorithm } from '../options/training.ts';
import type {
  IdList,
  Kind,
  Parameters as ModelParameters,
  NamedModel,
  Range,
  RatingsData,
  ReaderSettings,
  Selection,
  SparseRows,
} from './data.ts';

type Core = MainModule;
type AlgorithmOptions<Name extends Algorithm> = Parameters<Core[Name]>[1];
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

function free(handle?: ClassHandle): void {
  if (handle && !handle.isDeleted()) handle.delete();
}

/**
 * What one job can ask of the worker. Each call is short, so jobs take turns, and stopping one is
 * just not asking for more.
 */
export function createTasks(core: Core) {
  let reader: Reader;
  let lesson: Lesson;
  let training: Training;
  let trials: Trials;
  let lists: ListMaker;
  return {
    startReading(settings: ReaderSettings) {
      reader = new core.Reader(settings, isText);
    },
    read: (bytes: Uint8Array) => reader.push(bytes),
    finishReading: () => reader.finish(),

    setRows(rows: SparseRows, kind: Kind, range: Range, ownUnits: boolean) {
      lesson = new core.Lesson(rows, kind, range, ownUnits);
    },
    continueFrom: (model: NamedModel, users: IdList, items: IdList) =>
      lesson.continueFrom(model, users, items),
    meanLogCount: () => lesson.meanLogCount(),
    startTraining(method: Method) {
      free(training);
      training = core[method.algorithm](lesson, method as never) as Training;
    },
    /** Takes up to `most` steps, at least one, within about that time. Returns their losses. */
    step(most: number, milliseconds: number) {
      const end = performance.now() + milliseconds;
      const losses = [training.step()];
      while (losses.length < most && performance.now() < end) losses.push(training.step());
      return losses;
    },
    snapshot: () => training.model(),

    startTrials(users: IdList, items: IdList, test: RatingsData, options: RankingOptions) {
      trials = new core.Trials(lesson, users, items, test, options);
    },
    scoreTrial: () => trials.score(training),
    keepTrial: () => trials.keepLast(),
    keptTrial: () => trials.kept(),

    startLists(model: ModelParameters, seen: SparseRows, selection: Selection) {
      lists = new core.ListMaker(model, seen, selection);
    },
    nextLists: () => lists.next(),

    split: core.split,
    fold: core.fold,
    update: core.update,
    sample: core.sample,
    evaluate: core.evaluate,
    predictAll: core.predictAll,
    completeModel: core.completeModel,

    release() {
      for (const handle of [reader, lesson, training, trials, lists]) free(handle);
    },
  };
}

export type Tasks = ReturnType<typeof createTasks>;
