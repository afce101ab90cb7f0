import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { sampleRatings, train } from 'lowrank';
import { isolation, serveLibrary } from './library-server.ts';
import { openBrowser } from './support.js';

const browser = await openBrowser();
const model = await train(await sampleRatings(), { iterations: 10 });
const digest = createHash('sha256').update(model.toBytes()).digest('base64');

async function trainInBrowser(headers, threads) {
  const page = await browser.newPage();
  await page.goto(await serveLibrary(headers));
  return page.evaluate(`(async () => {
    const { sampleRatings, train } = await import('/index.js');
    let progress;
    const options = { iterations: 10, threads: ${threads}, onProgress: (event) => { progress = event; } };
    const model = await train(await sampleRatings(), options);
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', model.toBytes()));
    return { digest: btoa(String.fromCharCode(...hash)), list: model.recommend('user-1'), ...progress };
  })().catch(({ code, message }) => ({ code, message }))`);
}

for (const threads of [1, 2, 4]) {
  test(`${threads} threads in a browser give the bytes and answers of Node`, async () => {
    const result = await trainInBrowser(isolation, threads);
    assert.deepEqual([result.digest, result.threads], [digest, threads]);
    assert.deepEqual(result.list, model.recommend('user-1'));
  });
}

test('a search on events ends in the same bytes as in Node', async () => {
  const page = await browser.newPage();
  await page.goto(await serveLibrary(isolation));
  const bytes = await page.evaluate(`import('/index.js').then(async ({ sampleRatings, train }) =>
    [...(await train(await sampleRatings({ users: 100 }), { algorithm: 'ials' })).toBytes()])`);
  assert.deepEqual(
    Uint8Array.from(bytes),
    (await train(await sampleRatings({ users: 100 }), { algorithm: 'ials' })).toBytes(),
  );
});

test('plain hosting trains on one thread, to the same bytes, and says why', async () => {
  const result = await trainInBrowser({}, 2);
  assert.deepEqual([result.digest, result.threads], [digest, 1]);
  assert.match(result.whyOneThread, /Cross-Origin-Embedder-Policy/);
});

test('a policy that blocks the worker gets a message that names the remedy', async () => {
  const { code, message } = await trainInBrowser(
    { 'Content-Security-Policy': "worker-src 'none'" },
    2,
  );
  assert.equal(code, 'ENGINE_FAILED');
  assert.match(message, /worker-src blob:/);
});
