/** Node's own modules, or nothing in a browser. Bundlers leave this call alone, unlike an import. */
export const nodeModule: NodeJS.Process['getBuiltinModule'] | undefined =
  globalThis.process?.getBuiltinModule;
