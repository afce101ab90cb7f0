import { readRatings, train } from 'lowrank';
import { findBrowsers, launch } from '../../bindings/toolchain/browsers.ts';
import { run } from '../../bindings/toolchain/commands.ts';
import { isolation, serveLibrary } from '../browser/library-server.ts';
import type { Dataset } from './datasets.ts';
import { inTurns, secondsOf, showRatio, showTime, table, threads } from './measure.ts';
import { trainingSeconds } from './race.ts';

const node = (...words: string[]) => run(process.execPath, words, { output: 'on-failure' });

const coldStart = `
  const start = performance.now();
  const { readRatings, train } = await import('lowrank');
  const rows = Array.from({ length: 1000 }, (_, n) => ({ user: n % 50, item: n % 97, rating: 1 + (n % 7) % 5 }));
  (await train(await readRatings(rows))).recommend(0);
  console.log((performance.now() - start) / 1000);`;

/** The same work through the API in Node and in a browser, in turns. */
export async function interfaces({ name, folds }: Dataset): Promise<void> {
  const [fold] = await folds();
  const file = fold.trainingFile;
  const browser = await launch(findBrowsers(false)[0]);
  try {
    const row = table(`Interfaces on ${name}, with ${await browser.version()}`, [
      'Work',
      'Node',
      'Browser',
      'Browser over Node',
    ]);
    const tab = await browser.newPage();
    const compare = async (
      work: string,
      inNode: () => number | Promise<number>,
      inBrowser: () => Promise<number>,
    ) => {
      const timings = await inTurns({ inNode, inBrowser });
      row(
        work,
        showTime(timings.inNode),
        showTime(timings.inBrowser),
        showRatio(timings.inBrowser, timings.inNode),
      );
    };
    const inTab = (code: string) =>
      tab.evaluate(
        `(async () => { const start = performance.now(); ${code}; return (performance.now() - start) / 1000; })()`,
      ) as Promise<number>;

    const address = await serveLibrary(isolation, { '/ratings': file });
    await compare(
      'Import to a first answer on 1,000 ratings, cold',
      () => Number(node('--input-type=module', '--eval', coldStart)),
      async () => {
        await tab.goto(address);
        return inTab(`{ ${coldStart.replace("'lowrank'", "'/index.js'")} }`);
      },
    );
    await inTab(
      "window.lowrank = await import('/index.js'); window.file = await (await fetch('/ratings')).blob()",
    );
    await compare(
      '`readRatings` of the file',
      () => secondsOf(() => readRatings(file)),
      () => inTab('window.ratings = await lowrank.readRatings(file)'),
    );
    await compare(
      '`train`',
      () => trainingSeconds(fold, {}),
      () =>
        inTab(
          `window.model = await lowrank.train(ratings, { threads: ${threads} }); model.recommend(null)`,
        ),
    );
    const model = await train(fold.training);
    const { length } = model.users;
    await compare(
      '`recommend` for one user',
      async () =>
        (await secondsOf(() => model.users.map((user) => model.recommend(user)))) / length,
      async () => (await inTab('model.users.map((user) => model.recommend(user))')) / length,
    );
  } finally {
    await browser.close();
  }
}
