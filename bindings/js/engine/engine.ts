import { messageOf } from '../errors.ts';
import { compile } from './compile.ts';
import { Connection } from './connection.ts';
import { engineFailed, notStarted } from './guard.ts';

/** Long enough to stay warm between a user's steps. Ending the worker gives back its heap. */
const idleMilliseconds = 10_000;
const startMilliseconds = 15_000;

/** @internal */
export interface Started {
  connection: Connection;
  threads: number;
  /** Why there is one thread where more were wanted. */
  whyOneThread?: string;
}

async function connect(threads: number, shared: boolean): Promise<Started> {
  const chunk = await (shared ? import('#engine/train_threaded') : import('#engine/train'));
  const connection = new Connection(chunk, threads - 1);
  // A thread that never starts reports nothing.
  const giveUp = () => connection.close(engineFailed('its threads took too long to start.'));
  const timer = threads > 1 ? setTimeout(giveUp, startMilliseconds) : undefined;
  try {
    const module = await compile(chunk.packed);
    await connection.send({ module, threads, shared, version: chunk.version });
  } catch (error) {
    connection.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  return { connection, threads };
}

async function start(threads: number, shared: boolean): Promise<Started> {
  if (!shared) return connect(1, false);
  let whyOneThread =
    'Threads need shared memory, which a browser gives only to a page served with the headers ' +
    'Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp.';
  if (typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated !== false) {
    try {
      return await connect(threads, true);
    } catch (error) {
      // A phone may refuse even the smallest shared memory that the worker asks for.
      whyOneThread = `Threads did not start. ${messageOf(error)}`;
    }
  }
  return { ...(await connect(1, false)), whyOneThread };
}

/**
 * A worker with its threads, and the count of the jobs that use it.
 * @internal
 */
export class Engine {
  static #current?: Engine;

  readonly started: Promise<Started>;
  readonly #capacity: number;
  #connection?: Connection;
  #jobs = 0;
  #idleTimer?: ReturnType<typeof setTimeout>;

  private constructor(capacity: number, shared: boolean) {
    this.#capacity = capacity;
    this.started = start(capacity, shared).then(
      (started) => {
        this.#connection = started.connection;
        return started;
      },
      (error) => {
        this.#retire();
        notStarted(error);
      },
    );
  }

  /**
   * The running engine, or a new one: a pool of threads cannot grow. `shared` picks the binary for
   * threads even where there is to be one, so that larger work needs no second download.
   */
  static acquire(threads: number, shared: boolean): Engine {
    let engine = Engine.#current;
    if (!engine || engine.#capacity < threads || engine.#connection?.spent) {
      if (engine) engine.#retire();
      engine = Engine.#current = new Engine(threads, shared);
    }
    clearTimeout(engine.#idleTimer);
    engine.#jobs++;
    return engine;
  }

  /** Makes the next job start a new worker. */
  static retireCurrent(): void {
    if (Engine.#current) Engine.#current.#retire();
  }

  /** `abandoned` says that the job's last call may still be running. */
  release(abandoned: boolean): void {
    if (--this.#jobs > 0) return;
    if (abandoned || Engine.#current !== this || this.#connection?.spent) {
      this.#retire();
    } else {
      this.#idleTimer = setTimeout(() => this.#retire(), idleMilliseconds);
      this.#idleTimer.unref?.();
    }
  }

  /** Takes no more jobs, and ends when those that it has are done. */
  #retire(): void {
    if (Engine.#current === this) Engine.#current = undefined;
    if (this.#jobs > 0) return;
    clearTimeout(this.#idleTimer);
    this.started.then(
      ({ connection }) => connection.close(),
      () => {},
    );
  }
}
