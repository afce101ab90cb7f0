import { LowrankError } from '../errors.ts';
import { engineFailed } from './guard.ts';
import type { Call, Reply, Start } from './protocol.ts';
import { type Program, spawn, type Thread } from './spawn.ts';
import { buffersIn } from './transfer.ts';

/** Requests to one worker, and their replies. */
export class Connection {
  readonly #thread: Thread;
  readonly #waiting: { resolve(result: unknown): void; reject(error: unknown): void }[] = [];
  #failure?: LowrankError;
  #ranOut = false;

  constructor(program: Program, helpers = 0) {
    this.#thread = spawn(
      program,
      {
        onMessage: (reply) => this.#receive(reply as Reply),
        onFailure: (reason) => this.close(engineFailed(reason)),
      },
      helpers,
    );
  }

  /** Closed, or with a heap that has grown to its limit, which only a new worker gives back. */
  get spent(): boolean {
    return this.#failure !== undefined || this.#ranOut;
  }

  /** Gives away the buffers in the request. */
  send(request: Start | Call): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#thread.post(request, buffersIn(request));
      this.#waiting.push({ resolve, reject });
      this.#thread.hold(true);
    });
  }

  close(failure = engineFailed('its worker was ended.')): void {
    if (this.#failure) return;
    this.#failure = failure;
    this.#thread.end();
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }

  #receive(reply: Reply): void {
    const waiting = this.#waiting.shift();
    if (this.#waiting.length === 0) this.#thread.hold(false);
    if ('result' in reply) {
      waiting?.resolve(reply.result);
      return;
    }
    const error = new LowrankError(reply.error.code, reply.error.message);
    waiting?.reject(error);
    this.#ranOut ||= error.code === 'OUT_OF_MEMORY';
    // After a trap the heap cannot be trusted.
    if (error.code === 'ENGINE_FAILED') this.close(error);
  }
}
