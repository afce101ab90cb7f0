import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { loadModel, readAttributes, readHistory, readRatings, sampleRatings, train } from 'lowrank';
import { startUi } from '../cli/start-ui.ts';
import { itemsOf, toCsv } from '../support.js';
import { assertRepeats, byId, saved, visit } from './page-support.js';
import { openBrowser } from './support.js';

const browser = await openBrowser();
const ui = await startUi();
after(ui.close);

// Users and items are both numbered from 1, so that a table's ids match either side.
const sample = await sampleRatings({ users: 120, items: 60 });
const titles = [...new Set(itemsOf([...sample]))];
const lines = (rows) => `${rows.map((row) => row.join()).join('\n')}\n`;
const files = {
  'a.csv': lines([
    ['id', 'name'],
    ...Array.from({ length: 120 }, (_, user) => [user + 1, `Shop ${user + 1}`]),
  ]),
  'b.csv': lines([
    ['id', 'title'],
    ...titles.map((title, item) => [item + 1, `"${title.replace(/ \(.*/, '')} (2000)"`]),
  ]),
  'c.csv': lines([
    ['user', 'item', 'rating'],
    ...[...sample].map(({ user, item, rating }) => [
      user.slice(5),
      titles.indexOf(item) + 1,
      rating,
    ]),
  ]),
  'README.txt': 'Synthetic ratings.\n',
};
const paths = saved(files);
const ratings = await readRatings(paths[2]);
const model = await train(ratings, {
  userAttributes: await readAttributes(paths[0]),
  itemAttributes: await readAttributes(paths[1]),
});
const namesOf = (list) => list.map(({ name }) => name);
const topTen = namesOf(model.recommend(model.users[0]));

test('several files are told apart, and their names are used everywhere', async (context) => {
  const tools = await visit(context, browser, ui.url);
  const { page, text, texts, names, choose, train, drop, download, assertAccessible } = tools;
  await choose(...paths);
  await train();
  const roles = await page.$$eval(byId('file'), (rows) =>
    rows.map(
      (row) => `${row.querySelector('bdi').textContent} ${row.querySelector('select').value}`,
    ),
  );
  assert.deepEqual(roles.sort(), [
    'README.txt unused',
    'a.csv users',
    'b.csv items',
    'c.csv ratings',
  ]);
  await text('h3', /Top picks for Shop 1/);
  assert.deepEqual(await names('recommendation'), topTen);
  assert.match(
    `${await download('top-picks.csv')}`,
    /^\ufeffuser,user name,rank,item,item name,predicted rating\n1,Shop 1,1,/,
  );
  await assertRepeats(tools, paths[0], model);

  const own = lines([
    ['Date', 'Name', 'Year', 'Letterboxd URI', 'Rating'],
    ['2024-01-01', 'Alien', 2000, 'x', 5],
    ['2024-01-02', 'Unheard of', 1999, 'y', 2],
  ]);
  await drop(own, 'ratings.csv', '.own-export');
  await text(
    byId('own-report'),
    /Found 1 item of your Letterboxd export.*1 row not foundUnheard of/,
  );
  const { history } = await readHistory(new Blob([own]), model);
  assert.deepEqual(await names('own-pick'), namesOf(model.recommend(history)));
  await assertAccessible();

  // Dropped anywhere else, it must not take the place of everyone's ratings.
  await drop(own.replace('Unheard of', 'Unknown'), 'ratings.csv');
  await text(byId('own-report'), /Unknown/);
  assert.equal((await texts(byId('file'))).length, 4);

  // Other ratings must not get these names.
  await drop(files['c.csv'], 'next.csv');
  await text(byId('file'), /next\.csv/);
  assert.equal((await texts(byId('file'))).length, 1);
});

test('names can come before the ratings, after them, or in a zip', async (context) => {
  const { text, names, choose, train } = await visit(context, browser, ui.url);
  await choose(paths[1]);
  await text('#data', /[Aa]dd the (ratings|file)/);
  await choose(paths[2]);
  await text(byId('file'), /Covers 60 of 60 items: names from title/);
  await train();
  await choose(paths[0]);
  await text('#train p', /Train again to use them/);
  await train();
  assert.deepEqual(await names('recommendation'), topTen);

  const entries = { 'x/ratings.csv': 'c.csv', 'x/movies.csv': 'b.csv', 'x/users.csv': 'a.csv' };
  const zip = zipSync(
    Object.fromEntries(
      Object.entries(entries).map(([entry, name]) => [entry, strToU8(files[name])]),
    ),
  );
  await choose(...saved({ 'download.zip': zip }));
  await text(byId('report'), /movies\.csv is about the items/);
  await train();
  assert.deepEqual(await names('recommendation'), topTen);
});

test('a doubt is a question with buttons, and what a file holds stays text', async (context) => {
  const { page, text, names, drop, click, train, download, assertAccessible } = await visit(
    context,
    browser,
    ui.url,
  );
  await drop('a,x,5\nb,<img src=x>,4\nb,=1+1,3\nb,y,five\n', '<b>bold.csv');
  await text('[role="alert"]', /How should <b>bold\.csv be read\?Line 4: column 3 holds "five"/);
  await assertAccessible();
  await click(byId('answer'), /Skip/);
  await text(byId('report'), /1 row skipped, bad \(line 4\)/);
  await train();
  await text(byId('verdict'), /too little data/);
  assert.deepEqual((await names('recommendation')).sort(), ['<img src=x>', '=1+1']);
  assert.equal(await page.$('main img'), null);
  assert.match(`${await download('top-picks.csv')}`, /,'=1\+1,/);

  await drop('', 'empty.csv');
  await text('[role="alert"]', /empty\.csv could not be read/);
  assert.equal((await names('recommendation')).length, 2, 'a bad file loses nothing');
  await click('button', /Go back/);
  await text(byId('report'), /1 row skipped/);
  assert.equal((await names('recommendation')).length, 2);
});

test('names that are added while a question is open wait for its answer', async (context) => {
  const { text, drop, click } = await visit(context, browser, ui.url);
  await drop(`${files['c.csv']}1,1,five\n`);
  await text(byId('answer'));
  await drop(files['b.csv'], 'b.csv');
  await text(byId('file'), /b\.csv/);
  await click(byId('answer'), /Skip/);
  await text(byId('file'), /Covers 60 of 60 items/);
});

test("cells can be pasted, and a column's role changed", async (context) => {
  const tools = await visit(context, browser, ui.url);
  const { page, text, press, click } = tools;
  const cells = files['c.csv'].replaceAll(',', '\t');
  await press('paste');
  await page.$eval('textarea', (box, value) => Object.assign(box, { value }).value, cells);
  await click('dialog button', /Use these cells/);
  await text(byId('summary'), /users120items60/);
  await text('#data svg', /How many/);
  await page.select('[aria-label="The role of column 1"]', 'item');
  await text(byId('summary'), /users60items120/);
  await tools.train();
  const [path] = saved({ 'pasted.txt': cells });
  await assertRepeats(
    tools,
    path,
    await train(await readRatings(path, { columns: { user: 1, item: 0 } })),
  );
});

test('a saved model opens, with or without its users', async (context) => {
  const { text, texts, names, choose, assertAccessible } = await visit(context, browser, ui.url);
  const published = model.withoutUsers();
  const [whole, partial, cut] = saved({
    'a.lowrank': model.toBytes(),
    'b.lowrank': published.toBytes(),
    'c.lowrank': model.toBytes().subarray(0, 5000),
  });
  await choose(whole);
  await text(byId('recommendation'));
  assert.deepEqual(await names('recommendation'), topTen);
  await choose(...saved({ 'rows.csv': toCsv(sample) }));
  await text(`${byId('train')}:enabled`);
  assert.deepEqual(await names('recommendation'), topTen);
  assert.deepEqual(await texts(byId('sample')), []);
  await choose(partial);
  await text('#explore h3', /Top picks for anyone/);
  await choose(cut);
  await text('[role="alert"]', /could not be opened/);
  assert.deepEqual(await names('recommendation'), namesOf(published.recommend(null)));
  await assertAccessible();
});

test('the map shows an item, and an aspect keeps its new name', async (context) => {
  const { page, text, texts, press, click, drop, train, download, assertAccessible } = await visit(
    context,
    browser,
    ui.url,
  );
  await drop(toCsv(sample));
  await train();
  await click('.tabs label', /Map/);
  await (await page.waitForSelector(byId('map-item'))).type('alien\n');
  await text(byId('map-choice'), /^Alien/);
  const picture = () => page.$eval(byId('map'), (canvas) => canvas.toDataURL());
  await assertAccessible();
  const before = await picture();
  await page.focus(byId('map'));
  await page.keyboard.type('+');
  await page.waitForFunction(
    (was) => document.querySelector('canvas').toDataURL() !== was,
    {},
    before,
  );

  await click('.tabs label', /Aspects/);
  await press('find-aspects');
  await page.waitForFunction(() => document.activeElement.id === 'explore-title');
  assert.equal((await texts(byId('aspect'))).length, 12);
  const cutOff = await page.$$eval(`${byId('aspect')} textarea`, (fields) =>
    fields
      .filter(
        (field) =>
          field.scrollHeight > field.clientHeight + 1 || field.scrollWidth > field.clientWidth,
      )
      .map(({ value }) => value),
  );
  assert.deepEqual(cutOff, []);
  await page.focus(`${byId('aspect')} textarea`);
  await page.keyboard.type('Mine\n');
  await assertAccessible();
  const { labels } = (await loadModel(await download('model.lowrank'))).info;
  assert.deepEqual(labels, ['Mine', ...Array(11).fill('')]);
  // These aspects come from who had what, so their scores are no ratings.
  assert.match(`${await download('top-picks.csv')}`, /^.*ranking score\n/);
  await click('.runs button', /Repeat/);
  await click('.tabs label', /Aspects/);
  await press('find-aspects');
  await page.waitForFunction(
    () => document.querySelector('[data-testid="aspect"] textarea')?.value === 'Mine',
  );
});

test('a list of 100,000 users has only the rows in view', async (context) => {
  const large = await train(await sampleRatings({ users: 100_000, items: 20, ratings: 200_000 }), {
    algorithm: 'baseline',
  });
  const { page, text, texts, press, choose } = await visit(context, browser, ui.url);
  await choose(...saved({ 'large.lowrank': large.toBytes() }));
  await press('user');
  await text('.popup', /100,000 of 100,000/);
  await page.$eval('[role="listbox"]', (list) => list.scrollTo(0, list.scrollHeight));
  await text('[role="option"]', new RegExp(`^${large.users.at(-1)}$`));
  assert.ok((await texts('[role="option"]')).length <= 16);
});

test('among very many users, similar ones are found when asked for', async (context) => {
  const ratings = await sampleRatings({ users: 40_000, items: 100, ratings: 120_000 });
  const large = await train(ratings, { algorithm: 'sgd', factors: 64, iterations: 1 });
  const { text, texts, names, click, choose, assertAccessible } = await visit(
    context,
    browser,
    ui.url,
  );
  await choose(...saved({ 'wide.lowrank': large.toBytes() }));
  await text(byId('recommendation'));
  await assertAccessible();
  assert.deepEqual(await texts(byId('similar-user')), []);
  await click('button', /Find users with this taste/);
  await text(byId('similar-user'));
  const expected = large.similarUsers(large.users[0], { count: 5 }).map(({ user }) => user);
  assert.deepEqual(await names('similar-user'), expected);
});
