import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { LowrankError, loadModel, train } from 'lowrank';
import { assertClose, coded, read, runModule } from '../support.js';

const model = await train(await read('é,x,5; é,y,1; b,x,4; b,z,2; c,y,3'), {
  factors: 3,
  iterations: 4,
});
const bytes = Buffer.from(model.toBytes());
const dataStart = 8 + Number(bytes.readBigUInt64LE());
const header = JSON.parse(bytes.subarray(8, dataStart));

/** The file after an edit, with a checksum that is right again. */
function edited(edit) {
  const changed = structuredClone(header);
  const data = Buffer.from(bytes.subarray(dataStart));
  edit(changed, data);
  const text = Buffer.from(JSON.stringify(changed));
  const padded = Buffer.concat([text, Buffer.alloc(8 - (text.length % 8), ' ')]);
  const file = Buffer.concat([Buffer.alloc(8), padded, data]);
  file.writeBigUInt64LE(BigInt(padded.length));
  file.writeUInt32LE(crc32(file.subarray(0, -4)), file.length - 4);
  return file;
}

test('the file keeps the rules of safetensors, and a prediction can be made from it by hand', () => {
  const { __metadata__: metadata, ...tensors } = header;
  assert.ok(Object.values(metadata).every((value) => typeof value === 'string'));
  let end = 0;
  for (const { dtype, shape, data_offsets: offsets } of Object.values(tensors)) {
    const size = shape.reduce((product, each) => product * each, { F32: 4, U32: 4, U8: 1 }[dtype]);
    assert.deepEqual(offsets, [end, end + size]);
    end += size;
  }
  assert.equal(dataStart + end, bytes.length);
  assert.equal(bytes.readUInt32LE(bytes.length - 4), crc32(bytes.subarray(0, -4)));

  const at = (name, index) =>
    bytes.readFloatLE(dataStart + tensors[name].data_offsets[0] + 4 * index);
  let score = Number(metadata.mean) + at('users.bias', 0) + at('items.bias', 2);
  for (const factor of [0, 1, 2])
    score += at('users.factors', factor) * at('items.factors', 2 * 3 + factor);
  assertClose(model.recommend('é', { rankBy: 'rating' })[0].score, score, 1e-6);
});

test('another process gives the same answers through lowrank/serve', () => {
  const printed = runModule(
    `import { loadModel } from 'lowrank/serve';
     process.on('worker', () => console.log('a worker started'));
     console.log(JSON.stringify((await loadModel(process.stdin)).recommend('é')));`,
    { input: bytes },
  );
  assert.deepEqual(JSON.parse(printed), model.recommend('é'));
});

test("a model does not change with the caller's bytes", async () => {
  const copy = Buffer.from(bytes);
  const loaded = await loadModel(copy);
  copy.fill(0);
  assert.deepEqual(Buffer.from(loaded.toBytes()), bytes);
});

test('a file that is cut off, foreign or newer says so', async () => {
  for (let length = 0; length < bytes.length; length += 13) {
    await assert.rejects(
      loadModel(bytes.subarray(0, length)),
      coded('BAD_MODEL', length > 8 ? /cut off/ : /not a lowrank/),
    );
  }
  await assert.rejects(
    loadModel(new Blob(['user,item,rating\n'])),
    coded('BAD_MODEL', /not a lowrank model/),
  );
  const newer = edited(({ __metadata__ }) => Object.assign(__metadata__, { formatVersion: '2' }));
  await assert.rejects(loadModel(newer), coded('NEWER_MODEL', /version 2.*Upgrade/));
});

test('any flipped bit is noticed', async () => {
  const flip = fc.asyncProperty(fc.nat(bytes.length * 8 - 1), async (bit) => {
    const file = Buffer.from(bytes);
    file[bit >> 3] ^= 1 << (bit & 7);
    await assert.rejects(
      loadModel(file),
      ({ code }) => code === 'BAD_MODEL' || code === 'NEWER_MODEL',
    );
  });
  await fc.assert(flip, { seed: 2, numRuns: 150 });
});

test('under a right checksum, any damage gives an error or finite answers', async () => {
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.array(fc.nat(40), { maxLength: 2 }),
    fc.constantFrom('U32', 'U8', [2 ** 31, 2 ** 31], '1e400'),
  );
  const toHeader = fc
    .tuple(fc.constantFrom(...Object.keys(header)), fc.nat(3), junk)
    .map(([name, place, value]) => (changed) => {
      changed[name][Object.keys(changed[name])[place]] = value;
    });
  const word = fc.constantFrom(
    0,
    1,
    99,
    0xffffffff,
    0x7f800000,
    0x7f7fffff,
    0xbf800000,
    0x5a000000,
  );
  const toData = fc.tuple(fc.nat((bytes.length - dataStart - 4) >> 2), word).map(
    ([place, value]) =>
      (_, data) =>
        data.writeUInt32LE(value, place * 4),
  );
  const damage = fc.asyncProperty(fc.oneof(toHeader, toData), async (edit) => {
    const loaded = await loadModel(edited(edit)).catch((error) =>
      assert.ok(error instanceof LowrankError && error.code.endsWith('_MODEL'), error),
    );
    for (const who of loaded ? ['é', [{ item: 'x', rating: 5 }]] : []) {
      assert.ok(loaded.recommend(who).every(({ score }) => Number.isFinite(score)));
    }
  });
  await fc.assert(damage, { seed: 3, numRuns: 400 });
});

test('a tensor that this version does not know is passed over', async () => {
  const extra = { dtype: 'F32', shape: [0], data_offsets: [0, 0] };
  const loaded = await loadModel(
    edited((changed) => Object.assign(changed, { 'items.later': extra })),
  );
  assert.deepEqual(loaded.recommend('é'), model.recommend('é'));
});

test('a model from a method of a later release is served, and not continued', async () => {
  const added = await read('d,x,3');
  for (const change of [{ algorithm: 'later' }, { options: { factors: 'later' } }]) {
    const info = JSON.stringify({ ...model.info, ...change });
    const startFrom = await loadModel(
      edited(({ __metadata__ }) => Object.assign(__metadata__, { info, later: '1' })),
    );
    assert.deepEqual(startFrom.recommend('é'), model.recommend('é'));
    await assert.rejects(train(added, { startFrom }), coded('NEWER_MODEL', /Upgrade/));
  }
});

test('a model opens whatever length its response claims', async () => {
  for (const length of [
    -1,
    0,
    0.5,
    1e15,
    100,
    bytes.length - 1,
    bytes.length,
    bytes.length + 1000,
  ]) {
    const chunks = [bytes.slice(0, 64), bytes.slice(64, -8), bytes.slice(-8)];
    const response = new Response(ReadableStream.from(chunks), {
      headers: { 'content-length': length },
    });
    assert.deepEqual((await loadModel(response)).toBytes(), model.toBytes());
  }
});
