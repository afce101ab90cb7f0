import type { MessagePort } from 'node:worker_threads';
import { nodeModule } from './node.ts';

/** A worker, in a browser or in Node. */
export interface Thread {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  /** Whether it keeps Node from exiting. */
  hold(busy: boolean): void;
  end(): void;
}

/** What a worker runs. The worker file holds every such script, and picks one by the name. */
export interface Program {
  name: string;
  script: string;
}

export interface Listener {
  onMessage(message: unknown): void;
  onFailure(reason: unknown): void;
}

// Gives a Node worker the few globals of a web worker that the script uses. Deno's and Bun's own are
// deleted first: the one has a read-only `location`, and the other would hear each message twice.
// Its threads are running already, and a new `Worker` takes the port to one of them.
const webWorkerShim = `{
  const threads = require('node:worker_threads');
  const { name, ports, parent = threads.parentPort } = threads.workerData;
  class Worker {
    port = ports.pop().on('message', (data) => this.onmessage({ data }));
    postMessage(message, transfer) { this.port.postMessage(message, transfer); }
    terminate() { this.port.close(); }
  }
  const postMessage = (message, transfer) => parent.postMessage(message, transfer);
  const globals = {
    self: globalThis, name, location: { href: '' }, WorkerGlobalScope: class {}, Worker, postMessage,
    onmessage: null,
  };
  for (const key in globals) delete globalThis[key];
  Object.assign(globalThis, globals);
  parent.on('message', (data) => self.onmessage({ data }));
}`;

/**
 * The worker's threads start here, beside it. Each takes as long as the worker does, and the worker
 * could not hear one end while it waits for that one.
 */
function spawnInNode(
  { Worker, MessageChannel }: typeof import('node:worker_threads'),
  script: string,
  listener: Listener,
  helpers: number,
): Thread {
  const started: InstanceType<typeof Worker>[] = [];
  const end = () => {
    for (const each of started.splice(0)) each.terminate();
  };
  const fail = (reason: unknown) => started.length > 0 && listener.onFailure(reason);
  const start = (what: string, workerData: object, transferList: MessagePort[]) => {
    // The caller's flags, such as --input-type, could change how the text is read.
    const options = { eval: true, execArgv: [], workerData, transferList };
    try {
      started.push(new Worker(webWorkerShim + script, options));
    } catch (error) {
      // Those before it would keep Node from exiting.
      end();
      throw error;
    }
    return started[started.length - 1].on('error', fail).on('exit', () => fail(`${what} ended.`));
  };
  const channels = Array.from({ length: helpers }, () => new MessageChannel());
  const ports = channels.map(({ port1 }) => port1);
  const worker = start('its worker', { ports }, ports).on('message', listener.onMessage);
  for (const { port2: parent } of channels)
    start('one of its threads', { name: 'em-pthread', parent }, [parent]).unref();
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
    end,
  };
}

let workerFile: string | URL | undefined;

export function useWorkerFile(address: string | URL | undefined): void {
  workerFile = address;
}

// A blocked worker reports no message.
const blobBlocked =
  'its worker did not start. A content security policy needs `worker-src blob:`, or else serve a copy of lowrank/worker.js and call `configure({ worker })` with its address.';
const fileBlocked = (file: string | URL) =>
  `its worker did not start from "${file}". Serve a copy of lowrank/worker.js there, from the page's origin, with the page's Cross-Origin-Embedder-Policy, and allow it in \`worker-src\`.`;

function spawnInBrowser({ name, script }: Program, listener: Listener): Thread {
  const file = workerFile;
  // The worker starts its threads from this address too, so it lives as long as the worker.
  const address = file ?? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(address, { name });
  worker.onmessage = ({ data }) => listener.onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listener.onFailure(event.message || (file ? fileBlocked(file) : blobBlocked));
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    hold() {},
    end() {
      worker.terminate();
      if (!file) URL.revokeObjectURL(String(address));
    },
  };
}

/** `helpers` is how many threads the worker will ask for. */
export function spawn(program: Program, listener: Listener, helpers: number): Thread {
  const threads = nodeModule?.('node:worker_threads');
  return threads
    ? spawnInNode(threads, program.script, listener, helpers)
    : spawnInBrowser(program, listener);
}
