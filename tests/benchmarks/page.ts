import type { Browser } from 'puppeteer-core';
import { fileOf, type Shape } from './shapes.ts';
import { type Samples, stopwatch } from './workloads.ts';

/** A first visit, as an analyst makes it: drop, press Train, look around, take the lists away. */
export async function timePage(browser: Browser, url: string, shape: Shape): Promise<Samples> {
  const visit = await browser.createBrowserContext();
  const tab = await visit.newPage();
  await tab.goto(url);
  await tab.evaluate(`window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' })`);
  const { samples, time } = stopwatch();
  const once = (name: string, work: () => Promise<unknown>) =>
    time(`Page: ${name}`, work, { rounds: 1 });
  const part = (name: string) => `[data-testid="${name}"]`;
  const until = (condition: string) => tab.waitForFunction(condition, { timeout: 0, polling: 10 });
  const shown = (selector: string) => until(`document.querySelector('${selector}')`);
  const press = (selector: string) => tab.evaluate(`document.querySelector('${selector}').click()`);
  const step = (name: string, pressed: string, result: string) =>
    once(name, () => press(pressed).then(() => shown(part(result))));
  const noteLongestTask = async (name: string) => {
    const seconds = await tab.evaluate('tasks.splice(0).map((task) => task.duration / 1000)');
    samples[`Page: longest task ${name}`] = (seconds as number[])
      .sort((left, right) => left - right)
      .slice(-1);
  };

  const [file, input] = [fileOf(shape), await tab.$('input[type="file"]')];
  await once('file to report', async () => {
    await input?.uploadFile(file);
    await shown(`${part('train')}:enabled`);
  });
  await step('Train to a list', part('train'), 'recommendation');
  await noteLongestTask('up to the list');
  await step("an item's page", 'input[value="items"]', 'audience');
  await step('the map', 'input[value="map"]', 'map');
  await once('a rating to a new list', async () => {
    const list = `[...document.querySelectorAll('${part('own-pick')}')].map((pick) => pick.textContent).join()`;
    await tab.evaluate(`window.before = ${list}`);
    await press(part('rate'));
    await until(`${list} !== before`);
  });
  await once("everyone's lists as CSV", async () => {
    await tab.evaluate('HTMLAnchorElement.prototype.click = () => { window.saved = true; }');
    await press(part('top-picks.csv'));
    await until('window.saved');
  });
  await noteLongestTask('after it');
  await visit.close();
  return samples;
}
