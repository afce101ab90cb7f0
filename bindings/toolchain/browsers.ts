import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from './commands.ts';
import { environment } from './conda.ts';

export interface Browser {
  name: 'chrome' | 'firefox';
  path: string;
  /** Where its shared libraries are, if not the system's. */
  libraries?: string;
}

const macChrome = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
const linuxLibraries = ['gtk3', 'alsa-lib', 'dbus'].concat(
  ['composite', 'damage', 'randr', 'cursor', 'i'].map((name) => `xorg-libx${name}`),
);

function chromium(): Browser | undefined {
  const path =
    findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ??
    (existsSync(macChrome) ? macChrome : undefined);
  return path ? { name: 'chrome', path } : undefined;
}

function firefox(): Browser {
  const installed = findProgram('firefox', 'firefox-esr');
  if (installed) return { name: 'firefox', path: installed };
  const packages = ['firefox=157.0', ...(process.platform === 'linux' ? linuxLibraries : [])];
  const prefix = environment('browser', packages, 'put Chromium, Chrome or Firefox on the PATH');
  return { name: 'firefox', path: join(prefix, 'bin', 'firefox'), libraries: join(prefix, 'lib') };
}

/** Chromium or else Firefox, which conda-forge has. With `all`, both. */
export function findBrowsers(all: boolean): Browser[] {
  const first = chromium();
  if (!first) return [firefox()];
  return all ? [first, firefox()] : [first];
}
