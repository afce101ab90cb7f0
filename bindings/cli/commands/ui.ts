import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { Failure } from '../failure.ts';
import { print } from '../output.ts';
import { createPageServer } from '../page-server.ts';

const usualPort = 8080;

function toPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65536) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.');
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    throw new Failure(`Could not listen on port ${port}: ${error.message}. Try another --port.`);
  });
}

function openBrowser(address: string): void {
  const openers: Record<string, string> = { darwin: 'open', win32: 'explorer' };
  spawn(openers[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    // The address is printed, so a machine with no browser loses nothing.
    .on('error', () => {})
    .unref();
}

async function run({
  port,
  open,
  json,
}: {
  port?: number;
  open: boolean;
  json?: boolean;
}): Promise<void> {
  const server = createPageServer(fileURLToPath(new URL('web', import.meta.url)));
  if (port === undefined) await listen(server, usualPort).catch(() => listen(server, 0));
  else await listen(server, port);
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;
  print(json ? JSON.stringify({ url }) : `The page is at ${url} (Ctrl-C ends it)`);
  if (open && process.stdout.isTTY) openBrowser(url);
}

export function addUi(program: Command): void {
  program
    .command('ui')
    .description('Serve the page, to this machine only.')
    .option(
      '--port <number>',
      `By default ${usualPort}, or a free one. 0 means any free one.`,
      toPort,
    )
    .option('--no-open', 'Do not open a browser.')
    .option('--json', 'Print the address as { url }.')
    .action(run);
}
