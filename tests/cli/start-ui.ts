import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { distFolder } from '../../bindings/toolchain/paths.ts';

/** Starts `lowrank ui` on a free port. */
export async function startUi(): Promise<{ url: string; close(): void }> {
  const flags = ['--port', '0', '--no-open', '--json'];
  const server = spawn(process.execPath, [join(distFolder, 'cli.js'), 'ui', ...flags]);
  const [line] = await once(server.stdout, 'data');
  return { url: JSON.parse(line).url, close: () => server.kill() };
}
