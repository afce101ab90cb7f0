// The bundler makes each of these a chunk of its own.

declare module '#engine/serve' {
  export const gzipped: Uint8Array<ArrayBuffer>;
  export function createCore(settings: object): import('#wasm/serve.d.ts').MainModule;
}

declare module '#engine/*' {
  export const gzipped: Uint8Array<ArrayBuffer>;
  /** Emscripten's glue and then `worker.ts`. The worker and each of its threads run this. */
  export const script: string;
}
