import { nodeModule } from './node.ts';

/** A worker, in a browser or in Node. */
export interface Thread {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  /** Whether it keeps Node from exiting. */
  hold(busy: boolean): void;
  end(): void;
}

export interface Listener {
  onMessage(message: unknown): void;
  onFailure(reason: unknown): void;
}

// Gives a Node worker the few globals of a web worker that the script uses.
const webWorkerShim = `{
  const threads = require('node:worker_threads');
  const { source, name } = threads.workerData;
  class Worker {
    constructor(_, options) {
      const workerData = { source, name: options.name };
      this.thread = new threads.Worker(source, { eval: true, execArgv: [], workerData });
      this.thread.on('message', (data) => this.onmessage({ data }));
    }
    postMessage(message, transfer) { this.thread.postMessage(message, transfer); }
    terminate() { this.thread.terminate(); }
  }
  const postMessage = (message, transfer) => threads.parentPort.postMessage(message, transfer);
  Object.assign(globalThis, {
    self: globalThis, name, location: { href: '' }, WorkerGlobalScope: class {}, Worker, postMessage,
  });
  threads.parentPort.on('message', (data) => self.onmessage({ data }));
}`;

function spawnInNode(
  threads: typeof import('node:worker_threads'),
  script: string,
  listener: Listener,
): Thread {
  const source = webWorkerShim + script;
  // The caller's flags, such as --input-type, could change how the text is read.
  const worker = new threads.Worker(source, { eval: true, execArgv: [], workerData: { source } });
  worker.on('message', listener.onMessage);
  worker.on('error', listener.onFailure);
  worker.on('exit', () => listener.onFailure('its worker ended.'));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}

function spawnInBrowser(script: string, listener: Listener): Thread {
  // The worker starts its threads from this address too, so it lives as long as the worker.
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }) => listener.onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    // A blocked worker reports no message.
    listener.onFailure(
      event.message ??
        "its worker did not start. A content security policy needs `worker-src blob:` and `script-src 'wasm-unsafe-eval'`.",
    );
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    hold() {},
    end() {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
}

export function spawn(script: string, listener: Listener): Thread {
  const threads = nodeModule?.('node:worker_threads');
  return threads ? spawnInNode(threads, script, listener) : spawnInBrowser(script, listener);
}
