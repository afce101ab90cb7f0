import * as v from 'valibot';
import type { IdList, Matrix, Side, SparseRows } from '../engine/data.ts';
import { guard } from '../engine/guard.ts';
import type { ServingCore } from '../engine/serving.ts';
import { LowrankError } from '../errors.ts';
import type { ModelData, ModelInfo } from './info.ts';
import { damaged, notAModel, type Tensor, TensorFile, writeTensors } from './safetensors.ts';

const formatVersion = 1;
const checksumBytes = 4;

type Tensors = Record<string, Tensor>;

/** The CRC-32 of all but the file's last four bytes, which are where it is kept. */
function checksumOf(bytes: Uint8Array, core: ServingCore): number {
  const covered = bytes.subarray(0, -checksumBytes);
  // In slices, since the heap that they pass through never shrinks.
  const step = 2 ** 18;
  let checksum = 0;
  for (let start = 0; start < covered.length; start += step) {
    checksum = guard(core, () => core.checksum(covered.subarray(start, start + step), checksum));
  }
  return checksum;
}

function vector(values: Float32Array | Uint32Array | Uint8Array): Tensor {
  const type =
    values instanceof Float32Array ? 'F32' : values instanceof Uint32Array ? 'U32' : 'U8';
  return { type, shape: [values.length], values };
}

/** An optional part that is empty gets no tensor. */
function optional(name: string, part?: Matrix | Float32Array | Uint32Array): Tensors {
  if (!part || ('rows' in part ? part.values : part).length === 0) return {};
  return { [name]: 'rows' in part ? matrix(part) : vector(part) };
}

function matrix({ rows, columns, values }: Matrix): Tensor {
  return { type: 'F32', shape: [rows, columns], values };
}

function sideTensors(name: string, ids: IdList, side: Side): Tensors {
  return {
    [`${name}.ids`]: vector(ids.bytes),
    [`${name}.idStarts`]: vector(ids.starts),
    [`${name}.bias`]: vector(side.bias),
    [`${name}.factors`]: matrix(side.factors),
    ...optional(`${name}.variance`, side.variance),
    ...optional(`${name}.counts`, side.counts),
  };
}

/** @internal */
export function writeModel(data: ModelData, core: ServingCore): Uint8Array<ArrayBuffer> {
  const { info, named, seen } = data;
  const { parameters } = named;
  const { penalty, perEntry = 0, confidence = 0, unobservedWeight = 0 } = parameters.foldIn ?? {};
  const metadata = {
    format: 'lowrank',
    formatVersion: String(formatVersion),
    mean: String(parameters.mean),
    info: JSON.stringify(info),
  };
  const bytes = writeTensors(metadata, {
    ...sideTensors('users', named.users, parameters.users),
    ...sideTensors('items', named.items, parameters.items),
    ...optional('items.popularity', parameters.popularity),
    ...optional('foldIn.penalty', penalty),
    'foldIn.weights': vector(Float32Array.of(perEntry, confidence, unobservedWeight)),
    'seen.starts': vector(seen.starts),
    'seen.items': vector(seen.columns),
    'seen.values': vector(seen.values),
    checksum: vector(new Uint8Array(checksumBytes)),
  });
  new DataView(bytes.buffer).setUint32(bytes.length - checksumBytes, checksumOf(bytes, core), true);
  return bytes;
}

function readMatrix(file: TensorFile, name: string): Matrix {
  const { shape, values } = file.tensor(name, 'F32', 2);
  return { rows: shape[0], columns: shape[1], values };
}

function readIds(file: TensorFile, name: string): IdList {
  const starts = file.tensor(`${name}.idStarts`, 'U32', 1).values;
  if (starts.length === 0) throw damaged(`the ids of its ${name} are cut off`);
  return { bytes: file.tensor(`${name}.ids`, 'U8', 1).values, starts };
}

function readSide(file: TensorFile, name: string): Side {
  return {
    bias: file.tensor(`${name}.bias`, 'F32', 1).values,
    factors: readMatrix(file, `${name}.factors`),
    variance: file.has(`${name}.variance`) ? readMatrix(file, `${name}.variance`) : undefined,
    counts: file.has(`${name}.counts`) ? file.tensor(`${name}.counts`, 'U32', 1).values : undefined,
  };
}

/** The core checks what it is handed, but the training rows stay outside it. */
function readSeen(file: TensorFile, info: ModelInfo): SparseRows {
  const starts = file.tensor('seen.starts', 'U32', 1).values;
  const columns = file.tensor('seen.items', 'U32', 1).values;
  const values = file.tensor('seen.values', 'F32', 1).values;
  let fits =
    starts.length === info.userCount + 1 &&
    starts[0] === 0 &&
    starts.at(-1) === columns.length &&
    values.length === columns.length;
  for (let row = 1; fits && row < starts.length; row++) fits = starts[row - 1] <= starts[row];
  for (let entry = 0; fits && entry < columns.length; entry++) {
    fits = columns[entry] < info.itemCount && Number.isFinite(values[entry]);
  }
  if (!fits) throw damaged('its training rows do not fit its users and items');
  return { columnCount: info.itemCount, starts, columns, values };
}

function readInfo(text: unknown, users: IdList, items: IdList): ModelInfo {
  const finite = v.pipe(v.number(), v.finite());
  const kind = v.picklist(['ratings', 'events']);
  const schema = v.object({
    algorithm: v.string(),
    options: v.object({}),
    kind,
    learnedFrom: kind,
    range: v.optional(v.tuple([finite, finite])),
    userCount: v.literal(users.starts.length - 1),
    itemCount: v.literal(items.starts.length - 1),
    rank: finite,
    rowsUsed: finite,
    stopped: v.boolean(),
    history: v.array(v.object({ iteration: finite, loss: finite })),
  });
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!parsed.success || !v.is(schema, parsed.output))
    throw damaged('its description does not fit its tensors');
  return parsed.output as unknown as ModelInfo;
}

/**
 * The result's arrays are views of `bytes`.
 * @internal
 */
export function readModel(bytes: Uint8Array<ArrayBuffer>, core: ServingCore): ModelData {
  const file = new TensorFile(bytes);
  const { metadata, missingBytes } = file;
  if (metadata.format !== 'lowrank') throw notAModel();
  const version = Number(metadata.formatVersion);
  if (version > formatVersion) {
    throw new LowrankError(
      'NEWER_MODEL',
      `This model has format version ${version}, and this lowrank reads up to ${formatVersion}. Upgrade lowrank.`,
    );
  }
  if (version !== formatVersion) throw damaged('it has no known format version');
  if (missingBytes > 0) throw damaged(`it is cut off ${missingBytes} bytes before its end`);
  const stored = new DataView(bytes.buffer).getUint32(bytes.length - checksumBytes, true);
  if (stored !== checksumOf(bytes, core)) throw damaged('its checksum does not match');

  const users = readIds(file, 'users');
  const items = readIds(file, 'items');
  const info = readInfo(metadata.info, users, items);
  const [perEntry = 0, confidence = 0, unobservedWeight = 0] = file.tensor(
    'foldIn.weights',
    'F32',
    1,
  ).values;
  const parameters = {
    kind: info.kind,
    range:
      info.kind === 'events'
        ? undefined
        : info.range && { low: info.range[0], high: info.range[1] },
    mean: Number(metadata.mean),
    users: readSide(file, 'users'),
    items: readSide(file, 'items'),
    foldIn: file.has('foldIn.penalty')
      ? { penalty: readMatrix(file, 'foldIn.penalty'), perEntry, confidence, unobservedWeight }
      : undefined,
    popularity: file.has('items.popularity')
      ? file.tensor('items.popularity', 'F32', 1).values
      : undefined,
  };
  return { info, named: { parameters, users, items }, seen: readSeen(file, info) };
}
