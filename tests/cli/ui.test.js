import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { after, test } from 'node:test';
import { cliPath } from '../support.js';
import { startUi } from './start-ui.ts';

const ui = await startUi();
const { port } = new URL(ui.url);
after(ui.close);

/** Not `fetch`, which would tidy the path before sending it. */
async function ask(path, method = 'GET') {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, method }).end(),
    'response',
  );
  response.resume();
  return response;
}

test('the page comes with the headers that threads need', async () => {
  const { statusCode, headers } = await ask('/?from=here');
  assert.equal(statusCode, 200);
  assert.match(headers['content-type'], /^text\/html/);
  assert.equal(headers['cross-origin-opener-policy'], 'same-origin');
  assert.equal(headers['cross-origin-embedder-policy'], 'require-corp');
});

test("nothing but the page's own files is served", async () => {
  for (const path of [
    '/../cli.js',
    '/%2e%2e/cli.js',
    '/assets/../../index.js',
    '/assets',
    '//package.json',
    '/%',
  ]) {
    assert.equal((await ask(path)).statusCode, 404, path);
  }
  assert.equal((await ask('/', 'POST')).statusCode, 405);
});

test('it holds its port on 127.0.0.1 alone', { skip: process.platform !== 'linux' }, async () => {
  // Linux would refuse this if the page's server had taken every address.
  const beside = createServer().listen(port, '127.0.0.2');
  await once(beside, 'listening');
  assert.equal(beside.address().port, Number(port));
  beside.close();
});

test('a port that is taken is a clear failure', () => {
  const { status, stderr } = spawnSync(process.execPath, [cliPath, 'ui', '--port', port], {
    encoding: 'utf8',
  });
  assert.equal(status, 1);
  assert.match(stderr, /Try another --port/);
});
