import { findBrowsers, launch } from '../../bindings/toolchain/browsers.ts';
import { startUi } from '../cli/start-ui.ts';
import { printSamples } from './calls.ts';
import { timeCommands } from './commands.ts';
import { timePage } from './page.ts';
import { large, million, oddShapes, thousand } from './shapes.ts';
import type { Samples } from './workloads.ts';

export async function frontEnds(): Promise<void> {
  const browser = await launch(findBrowsers(false)[0]);
  const ui = await startUi();
  try {
    for (const shapes of [[thousand, million, large], oddShapes]) {
      const columns = new Map<string, Samples>();
      for (const shape of shapes) {
        // The page's simple path has no settings.
        const ofPage = shape.factors ? {} : await timePage(browser, ui.url, shape);
        columns.set(shape.name, { ...(await timeCommands(shape)), ...ofPage });
      }
      printSamples('The CLI and the page, on synthetic ratings', columns);
    }
  } finally {
    ui.close();
    await browser.close();
  }
}
