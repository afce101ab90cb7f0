import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import type { Browser as Running } from 'puppeteer-core';
import { type Browser, findBrowsers, launch } from '../../bindings/toolchain/browsers.ts';
import { run } from '../../bindings/toolchain/commands.ts';
import { distFolder } from '../../bindings/toolchain/paths.ts';
import { isolation, serveLibrary } from '../browser/library-server.ts';
import { scratch } from './datasets.ts';
import type * as workloads from './workloads.ts';

type Workloads = Pick<typeof workloads, 'publicCalls' | 'fileToModel'>;

export interface Runtime {
  name: string;
  /** Runs a workload on a file, in a new process. `peak` is the most bytes that it added to that. */
  run<Name extends keyof Workloads>(
    workload: Name,
    file: string,
    options: Parameters<Workloads[Name]>[2],
  ): Promise<{ result: Awaited<ReturnType<Workloads[Name]>>; peak?: number }>;
}

function bundled(): string {
  const outfile = join(scratch, 'workloads.mjs');
  const entryPoints = [fileURLToPath(new URL('workloads.ts', import.meta.url))];
  buildSync({ entryPoints, outfile, format: 'esm' });
  return outfile;
}

export const node: Runtime = {
  name: 'Node',
  async run(workload, file, options) {
    const script = `
      const lowrank = await import('${pathToFileURL(join(distFolder, 'index.js'))}');
      const { ${workload}: work } = await import('${pathToFileURL(bundled())}');
      const before = process.memoryUsage.rss();
      const result = await work(lowrank, ${JSON.stringify(file)}, ${JSON.stringify(options)});
      console.log(JSON.stringify({ result, peak: process.resourceUsage().maxRSS * 1024 - before }));`;
    const words = ['--input-type=module', '--eval', script];
    return JSON.parse(run(process.execPath, words, { output: 'on-failure' }));
  },
};

/** The most memory that Chromium's tabs have held so far. Only Linux says. */
async function peakOfTabs(browser: Running): Promise<number> {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) =>
      Number(readFileSync(`/proc/${id}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1]),
    );
  return 1024 * Math.max(...peaks);
}

function inBrowser(kind: Browser): Runtime {
  return {
    name: kind.name === 'chrome' ? 'Chromium' : 'Firefox',
    async run(workload, file, options) {
      const browser = await launch(kind);
      try {
        const tab = await browser.newPage();
        await tab.goto(await serveLibrary(isolation, { '/workloads.js': bundled() }));
        await tab.evaluate(`document.body.innerHTML = '<input type="file">'`);
        await (await tab.$('input'))?.uploadFile(file);
        const measured = kind.name === 'chrome' && process.platform === 'linux';
        const before = measured ? await peakOfTabs(browser) : 0;
        const result =
          (await tab.evaluate(`Promise.all([import('/index.js'), import('/workloads.js')])
          .then(([lowrank, { ${workload}: work }]) =>
            work(lowrank, document.querySelector('input').files[0], ${JSON.stringify(options)}))`)) as never;
        return { result, peak: measured ? (await peakOfTabs(browser)) - before : undefined };
      } finally {
        await browser.close();
      }
    },
  };
}

export const browsers = (all = true): Runtime[] => findBrowsers(all).map(inBrowser);
