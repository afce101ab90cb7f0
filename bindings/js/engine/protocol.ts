import type { ErrorCode } from '../errors.ts';

export interface Start {
  module: WebAssembly.Module;
  threads: number;
  /** Whether the module needs a shared memory. */
  shared: boolean;
  version: string;
}

export interface Call {
  job: number;
  threads: number;
  name: string;
  parameters: unknown[];
}

/** Each request gets one reply, in order. An `Error` would lose its class and code on the way. */
export type Reply = { result: unknown } | { error: { code: ErrorCode; message: string } };
