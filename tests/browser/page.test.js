import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { after, test } from 'node:test';
import { loadModel, readRatings, sampleRatings, trainAndScore } from 'lowrank';
import Papa from 'papaparse';
import { startUi } from '../cli/start-ui.ts';
import { assertClose, itemsOf, toCsv } from '../support.js';
import { assertRepeats, byId, inFirefox, saved, visit } from './page-support.js';
import { openBrowser } from './support.js';

const browser = await openBrowser();
const ui = await startUi();
after(ui.close);

const csv = toCsv(await sampleRatings({ users: 200, seed: 4 }));
const [path] = saved({ "it's mine.csv": csv });
const ratings = await readRatings(path);
const { model, holdout, baseline } = await trainAndScore(ratings);
const rowsOf = (bytes) => Papa.parse(bytes.toString(), { skipEmptyLines: true }).data;

test('from a file to answers', async (context) => {
  const tools = await visit(context, browser, ui.url);
  const { page, text, texts, press, names, choose, click, train, download, assertAccessible } =
    tools;
  await assertAccessible();
  await choose(path);
  await train();

  await context.test("the scores and the top ten are the API's", async () => {
    await text(byId('summary'), /ratings, 1 to 58,000users200items180/);
    assert.equal(await text(byId('holdout-score')), holdout.rmse.toFixed(4));
    assert.equal(await text(byId('baseline-score')), baseline.rmse.toFixed(4));
    const gain = Math.round(100 * (1 - holdout.rmse / baseline.rmse));
    await text(byId('verdict'), new RegExp(`^Personalising helps.* ${gain}% closer`));
    await text(`${byId('curve')} svg`, /Training loss/);
    assert.deepEqual(await names('recommendation'), itemsOf(model.recommend(model.users[0])));
  });

  await context.test('a user is found by keyboard, and leads to an item', async () => {
    await page.type(byId('user'), 'USER-17');
    await text('[role="option"]', /user-170/);
    await assertAccessible();
    await page.keyboard.press('Enter');
    await text('h3', /Top picks for user-17[a-z]/);
    const list = itemsOf(model.recommend('user-17'));
    assert.deepEqual(await names('recommendation'), list);
    const { because, score } = model.explain('user-17', list[0]);
    const { low, high } = model.predict('user-17', list[0], { interval: 0.8 });
    assert.equal(await text(byId('interval')), `${low.toFixed(1)} to ${high.toFixed(1)}`);
    await page.click('.why');
    assert.ok((await text(byId('breakdown'))).includes(`add up to ${score.toFixed(2)}`));
    const liked = itemsOf(model.historyOf('user-17').filter(({ rating }) => rating > 3));
    assert.equal(
      (await texts('.reason bdi'))[0],
      because.find(({ item }) => liked.includes(item)).item,
    );

    await click('#explore label', /Highest rating/);
    assert.deepEqual(
      await names('recommendation'),
      itemsOf(model.recommend('user-17', { rankBy: 'rating' })),
    );
    await click('#explore label', /Best match/);

    await page.click(`${byId('recommendation')} .name`);
    await text(byId('audience'));
    assert.deepEqual(await names('similar-item'), itemsOf(model.similarItems(list[0])));
    assert.deepEqual(
      await names('audience'),
      model.audience(list[0]).map(({ user }) => user),
    );
    await click('.tabs label', /Users/);
  });

  await context.test('each rating of my own changes my list', async () => {
    const offers = await texts(`${byId('offer')} bdi`);
    const history = [];
    for (const [place, rating] of [5, 1].entries()) {
      await (await page.$$(byId('rate')))[5 * place + rating - 1].click();
      history.unshift({ item: offers[place], rating });
      await text('#try small', new RegExp(`${place + 1} of 5`));
      assert.deepEqual(await names('own-pick'), itemsOf(model.recommend(history)));
    }
  });

  await context.test('the downloads hold what the API gives', async () => {
    assert.ok((await download('model.lowrank')).equals(model.toBytes()));
    const published = await loadModel(await download('public.lowrank'));
    assert.deepEqual([published.users, published.items], [[], model.withoutUsers().items]);

    const picks = rowsOf(await download('top-picks.csv'));
    assert.equal(picks.length, 1 + 200 * 10);
    assert.deepEqual(
      picks.slice(-10).map((row) => row[2]),
      itemsOf(model.recommend(model.users.at(-1))),
    );

    const [header, first, ...others] = rowsOf(await download('grid.csv'));
    assert.deepEqual([header.slice(1), others.length], [model.items, 199]);
    const [{ item, rating }] = model.recommend(first[0]);
    assertClose(Number(first[header.indexOf(item)]), rating, 0.006);
    for (const real of model.historyOf(first[0]))
      assert.equal(Number(first[header.indexOf(real.item)]), real.rating);

    const { rank, itemFactors } = model.factors();
    const last = rowsOf(await download('item-embeddings.csv')).at(-1);
    assert.equal(last.length, 2 + rank);
    assertClose(Number(last.at(-1)), itemFactors.at(-1), 1e-6);
  });

  await context.test('the code and the command give the same bytes', () =>
    assertRepeats(tools, path, model),
  );

  await context.test('another method stands beside the first', async () => {
    await page.click(`${byId('advanced')} summary`);
    await page.select('#algorithm', 'baseline');
    await train();
    await text(byId('verdict'), /adds nothing/);
    const rows = await texts(byId('run'));
    assert.ok(
      rows[0].includes(baseline.rmse.toFixed(4)) && rows[1].includes(holdout.rmse.toFixed(4)),
      rows,
    );
    await click(`${byId('run')} button`, /Repeat run 1/);
    await text(byId('holdout-score'), new RegExp(holdout.rmse.toFixed(4)));
  });

  await context.test('it is accessible wide and light, and narrow and dark', async () => {
    await assertAccessible();
    await page.setViewport({ width: 340, height: 700 });
    if (!inFirefox)
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    await text(`${byId('curve')} svg[width^="2"]`);
    await assertAccessible();
  });

  await context.test('a reload keeps the work, and one button clears it', async () => {
    await text(byId('kept-list'), /3 runs/);
    await text(byId('kept-list'), /copy of it's mine\.csv/);
    await page.waitForSelector(`${byId('kept')}[aria-busy="false"]`);
    const own = await names('own-pick');
    rmSync(path);
    await page.reload();
    assert.equal(await text(byId('holdout-score')), holdout.rmse.toFixed(4));
    await text(byId('summary'), /8,000/);
    assert.deepEqual(await names('own-pick'), own);
    assert.equal((await texts(byId('run'))).length, 3);

    await text(byId('offline'));
    await press('kept');
    await assertAccessible();
    await press('clear');
    await text(byId('kept-list'), /^None of your data$/);
    const left = await page.evaluate(async () => [
      await indexedDB.databases(),
      await caches.keys(),
      localStorage.length,
    ]);
    assert.deepEqual(left, [[], [], 0]);
    await text('h1', /From a spreadsheet/);
  });
});

test('Stop keeps the model so far, and a bad setting loses nothing', async (context) => {
  const { page, text, press, names, drop } = await visit(context, browser, ui.url);
  await drop(csv);
  await (await page.waitForSelector(`${byId('advanced')} summary`)).click();
  await page.type('[name="iterations"]', '1000000');
  await press('train');
  await text(byId('time-left'), /about \d+ (s|min) left/);
  await text(`${byId('curve')} svg`, /Training loss/);
  await press('stop');
  await text(byId('timing'), /Stopped early. Learned from 7,200 rows/);
  const list = await names('recommendation');
  assert.equal(list.length, 10);

  await page.type('[name="factors"]', 'many\n');
  await text('.wrong', /a whole number from 1/);
  await press('train');
  await text('[role="alert"]', /factors must be a whole number/);
  assert.deepEqual(await names('recommendation'), list);
});

test('purchases are scored by NDCG, beside popularity', async (context) => {
  const purchases = csv.replaceAll(/,\w+$/gm, '');
  const expected = await trainAndScore(await readRatings(new Blob([purchases])));
  const { text, texts, drop, train } = await visit(context, browser, ui.url);
  await drop(purchases);
  await train();
  assert.equal(await text(byId('holdout-score')), expected.holdout.ndcg.toFixed(4));
  assert.equal(await text(byId('popularity-score')), expected.baseline.ndcg.toFixed(4));
  await text('#explore h3', /ranking score/);
  // They have no rating to order by.
  assert.deepEqual(await texts('#explore .segments'), []);
});
