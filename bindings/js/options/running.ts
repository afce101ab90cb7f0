import * as v from 'valibot';
import { type Field, field, type Given, integer, signal, withDefault } from './field.ts';

export interface Progress {
  /** `search` tries settings. `holdout` is the fit that `trainAndScore` scores. */
  phase:
    | 'read'
    | 'search'
    | 'holdout'
    | 'train'
    | 'factorize'
    | 'split'
    | 'evaluate'
    | 'predict'
    | 'recommend'
    | 'sample';
  /** The share of the whole call that is done. Absent for a stream of unknown length. */
  fraction?: number;
  /** While reading. */
  bytes?: number;
  /** While training, from 1. */
  iteration?: number;
  iterations?: number;
  loss?: number;
  validation?: number;
  /** While searching: the trial that has just ended, from 1, its settings and its held-out score. */
  trial?: number;
  options?: Readonly<Record<string, unknown>>;
  rmse?: number;
  ndcg?: number;
  threads: number;
  /** Why there is one thread where more were wanted. */
  whyOneThread?: string;
}

type Listener = (progress: Progress) => void;

const onProgress: Field<Listener> = field(
  v.custom<Listener>((value) => typeof value === 'function'),
  'code',
  'a function',
  'Called as the work goes on. If it throws, the call rejects with that error.',
);

export const runFields = {
  signal: signal("Cancels the call, which rejects with the signal's reason."),
  onProgress,
  threads: integer(
    1,
    64,
    'Threads to use. It never changes a result. By default one a core, up to 16, though a few thousand rows start only one.',
  ),
};

export type RunOptions = Given<typeof runFields>;

export const seed = withDefault(
  integer(0, 2 ** 32 - 1, 'Decides the random numbers. The same seed gives the same result.'),
  0,
);

// Not `WebAssembly.Module`, which the types of a project for Node alone do not know.
const module: Field<object> = field(
  v.custom<object>((value) => value instanceof WebAssembly.Module),
  'code',
  'a WebAssembly.Module',
  'lowrank/serve.wasm, compiled ahead, for an edge runtime that compiles nothing as it runs.',
);

export const loadFields = { signal: runFields.signal, module };

export type LoadOptions = Given<typeof loadFields>;

const worker: Field<string | URL> = field(
  v.union([v.pipe(v.string(), v.nonEmpty()), v.instance(URL)]),
  'code',
  'a URL',
  'Where the site serves its copy of lowrank/worker.js. Only browsers use it.',
);

export const configureFields = { worker };

export type Configuration = Given<typeof configureFields>;
