import { after } from 'node:test';
import { launch } from '../../bindings/toolchain/browsers.ts';

/** The browser that `npm test` chose, closed when the file's tests end. */
export async function openBrowser() {
  const browser = await launch(JSON.parse(process.env.LOWRANK_BROWSER));
  after(() => browser.close());
  return browser;
}
