import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { readRatings, sampleRatings, trainAndScore } from 'lowrank';
import { startUi } from '../cli/start-ui.ts';
import { itemsOf, scratchFolder, toCsv } from '../support.js';
import { openBrowser } from './support.js';

const browser = await openBrowser();
const ui = await startUi();
after(ui.close);

const byId = (id) => `[data-testid="${id}"]`;

async function openPage() {
  const page = await browser.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request));
  await page.goto(ui.url);
  const text = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((element) => element.textContent);
  return {
    page,
    requests,
    text,
    press: async (id) => (await page.waitForSelector(`${byId(id)}:enabled`)).click(),
    listed: () =>
      page.$$eval(`${byId('recommendation')} bdi`, (cells) =>
        cells.map((cell) => cell.textContent),
      ),
    drop: (content) =>
      page.evaluate((part) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([part], 'dropped.csv'));
        document.body.dispatchEvent(
          new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
        );
      }, content),
  };
}

test("a chosen file gives the API's scores and top ten, on threads, with nothing sent", async () => {
  const path = join(scratchFolder(), 'ratings.csv');
  writeFileSync(path, toCsv(await sampleRatings({ seed: 4 })));
  const { model, holdout, baseline } = await trainAndScore(await readRatings(path));

  const { page, requests, text, press, listed } = await openPage();
  await (await page.$('input[type="file"]')).uploadFile(path);
  assert.match(await text(byId('summary')), /40,000 ratings from 1 to 5, 1,000 users, 180 items/);
  await page.evaluate(() => {
    window.fractions = new Set();
    const note = () => window.fractions.add(document.querySelector('progress')?.value);
    new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
  });
  await press('train');
  assert.equal(await text(byId('holdout-score')), holdout.rmse.toFixed(4));
  assert.equal(await text(byId('baseline-score')), baseline.rmse.toFixed(4));
  assert.ok((await page.evaluate(() => window.fractions.size)) > 10, 'the progress bar moved');
  if (availableParallelism() > 1) assert.match(await text(byId('timing')), /on \d+ threads/);
  assert.deepEqual(await listed(), itemsOf(model.recommend('user-1')));
  await page.focus(byId('user'));
  await page.keyboard.press('End');
  await page.keyboard.type('7');
  assert.deepEqual(await listed(), itemsOf(model.recommend('user-17')));

  for (const request of requests.filter((each) => !each.url().startsWith('data:'))) {
    assert.equal(request.method(), 'GET');
    assert.ok(
      request
        .url()
        .replace(/^blob:/, '')
        .startsWith(ui.url),
      request.url(),
    );
  }
  await page.evaluate(axe.source);
  assert.deepEqual(
    await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id)),
    [],
  );
});

test('a bad file names its line, and an option gets past it', async () => {
  const { page, text, press, listed, drop } = await openPage();
  await drop('a,x,5\nb,<img src=x>,4\nb,y,five\n');
  assert.match(await text('[role="alert"]'), /Line 3: column 3 holds "five"/);
  await page.click('summary');
  await page.select('select[name="onBadRow"]', 'skip');
  assert.match(await text(byId('summary')), /Left out 1 row/);
  await press('train');
  await text(byId('recommendation'));
  assert.deepEqual(await listed(), ['<img src=x>']);
});

test('purchases are scored by NDCG', async () => {
  const purchases = toCsv(await sampleRatings({ users: 100 })).replaceAll(/,\w+$/gm, '');
  const { holdout } = await trainAndScore(await readRatings(new Blob([purchases])));
  const { text, press, drop } = await openPage();
  await drop(purchases);
  await press('train');
  assert.equal(await text(byId('holdout-score')), holdout.ndcg.toFixed(4));
  assert.match(await text('thead'), /Ranking score/);
});

test('Stop keeps the model so far', async () => {
  const { page, text, press, listed } = await openPage();
  await press('sample');
  assert.match(await text(byId('summary')), /Synthetic/);
  // From inside the page, since the sample would be done before a click from here arrived.
  await page.evaluate((selector) => {
    const stop = () => document.querySelector(selector)?.click();
    new MutationObserver(stop).observe(document.body, { subtree: true, childList: true });
  }, byId('stop'));
  await press('train');
  assert.match(await text(byId('timing')), /from 36,000 rows/);
  assert.equal((await listed()).length, 10);
});
