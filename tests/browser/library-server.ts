import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { distFolder } from '../../bindings/toolchain/paths.ts';

export const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Serves a blank page, the built library at `/index.js`, and any `files` by their URL paths. */
export async function serveLibrary(
  headers: Record<string, string>,
  files: Record<string, string> = {},
) {
  const server = createServer(async ({ url = '/' }, response) => {
    const path = files[url] ?? join(distFolder, new URL(url, 'http://localhost').pathname);
    const content = url === '/' ? '<!doctype html>' : await readFile(path).catch(() => undefined);
    const type = url === '/' ? 'text/html' : 'text/javascript';
    response.writeHead(content ? 200 : 404, { ...headers, 'Content-Type': type }).end(content);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
