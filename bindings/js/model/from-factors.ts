import * as v from 'valibot';
import type { ImportSettings, Side } from '../engine/data.ts';
import { allocating } from '../engine/guard.ts';
import { runJob } from '../engine/job.ts';
import { loadServing } from '../engine/serving.ts';
import { LowrankError, show } from '../errors.ts';
import { type Id, toId, toIdList } from '../ids.ts';
import { choice, field, integer, number } from '../options/field.ts';
import { type ImportOptions, importFields } from '../options/importing.ts';
import { parseOptions } from '../options/parse.ts';
import { rowFields } from '../options/reading.ts';
import type { RunOptions } from '../options/running.ts';
import { type Kind, type Ratings, ratingsData } from '../ratings.ts';
import { FullModel } from './full-model.ts';
import type { ModelInfo } from './info.ts';

/** What `factors()` gives. The biases and the mean may be left out. */
export interface GivenFactors {
  kind: Kind;
  range?: readonly [low: number, high: number];
  users: readonly Id[];
  items: readonly Id[];
  rank: number;
  userFactors: ArrayLike<number>;
  itemFactors: ArrayLike<number>;
  userBias?: ArrayLike<number>;
  itemBias?: ArrayLike<number>;
  mean?: number;
}

function refuse(problem: string): never {
  throw new LowrankError('INVALID_ARGUMENT', `In the factors, ${problem}.`);
}

const ids = field(v.array(v.unknown()), 'code', 'a list of ids', '');
const numbers = field(
  v.custom<ArrayLike<number>>((value) => Array.isArray(value) || ArrayBuffer.isView(value)),
  'code',
  'a flat list of numbers',
  '',
);
const parts = {
  kind: choice(['ratings', 'events'], ''),
  range: rowFields.range,
  users: ids,
  items: ids,
  rank: integer(0, 1024, ''),
  userFactors: numbers,
  itemFactors: numbers,
  userBias: numbers,
  itemBias: numbers,
  mean: number(-1e15, 1e15, ''),
};

function checkParts(factors: GivenFactors): void {
  if (typeof factors !== 'object' || factors === null)
    refuse(`there must be an object, not ${show(factors)}`);
  for (const name of Object.keys(factors)) {
    if (!Object.hasOwn(parts, name))
      refuse(`${show(name)} is none of ${Object.keys(parts).join(', ')}`);
  }
  for (const [name, { accepts, expected }] of Object.entries(parts)) {
    const value = factors[name as keyof GivenFactors];
    const optional =
      value === undefined && ['range', 'userBias', 'itemBias', 'mean'].includes(name);
    if (!optional && !accepts(value)) refuse(`"${name}" must be ${expected}, not ${show(value)}`);
  }
}

function toFloats(
  name: string,
  values: ArrayLike<number> | undefined,
  length: number,
): Float32Array {
  if (!values) return new Float32Array(length);
  if (values.length !== length)
    refuse(`"${name}" has ${values.length} numbers, and the ids and the rank call for ${length}`);
  for (let index = 0; index < length; index++) {
    const value = values[index];
    if (typeof value !== 'number' || !(Math.abs(value) <= 1e15))
      refuse(`${name}[${index}] is ${show(value)}, which is no finite number within ±1e15`);
  }
  return new Float32Array(values);
}

function toSide(role: 'user' | 'item', factors: GivenFactors) {
  const texts = factors[`${role}s`].map((id, index) => toId(id, () => `${role}s[${index}]`));
  const known = new Set<string>();
  for (const text of texts) {
    if (known.has(text)) refuse(`the ${role} ${show(text)} is listed twice`);
    known.add(text);
  }
  const [rows, columns] = [texts.length, factors.rank];
  const side: Side = {
    bias: toFloats(`${role}Bias`, factors[`${role}Bias`], rows),
    factors: {
      rows,
      columns,
      values: toFloats(`${role}Factors`, factors[`${role}Factors`], rows * columns),
    },
  };
  return { side, ids: toIdList(texts) };
}

/** Serves factors that were trained elsewhere. With no `range`, nothing is clipped. */
export async function modelFromFactors(
  factors: GivenFactors,
  given?: ImportOptions,
): Promise<FullModel> {
  checkParts(factors);
  const { seen, signal, onProgress, threads, ...settings } = parseOptions(
    importFields,
    given,
    'modelFromFactors',
  );
  return completeModel(factors, settings, { seen, signal, onProgress, threads });
}

const unused = {
  source: 'factors',
  unobservedWeight: 1,
  confidence: 0,
  alpha: 1,
  nonNegative: false,
} as const;

/**
 * `settings` become the model's `info.options`.
 * @internal
 */
export async function completeModel(
  factors: GivenFactors,
  settings: Partial<ImportSettings>,
  { seen, ...running }: RunOptions & { seen?: Ratings },
): Promise<FullModel> {
  const { kind, mean = 0 } = factors;
  if (kind === 'ratings' && seen?.kind === 'events') {
    throw new LowrankError(
      'WRONG_KIND',
      `The factors are of ratings, and \`seen\` was read as events because ${seen.report.kindReason}. Read it with \`kind: 'ratings'\`.`,
    );
  }
  const range = kind === 'ratings' && factors.range ? ([...factors.range] as const) : undefined;
  const [users, items] = allocating(() => [toSide('user', factors), toSide('item', factors)]);
  const parameters = {
    kind,
    mean,
    range: range && { low: range[0], high: range[1] },
    users: users.side,
    items: items.side,
  };
  const named = { parameters, users: users.ids, items: items.ids };
  return runJob(running, users.ids.starts.length + items.ids.starts.length, async (job) => {
    const [whole, start] = await Promise.all([
      job.call('completeModel', named, seen && ratingsData(seen, 'seen'), {
        ...unused,
        ...settings,
      }),
      loadServing(),
    ]);
    if (seen && whole.seen.values.length === 0) {
      const [{ user, item }] = seen;
      throw new LowrankError(
        'INVALID_ARGUMENT',
        `No row of \`seen\` has ids that the model knows. It has pairs such as ${show([user, item])}, and the model ${show([factors.users[0], factors.items[0]])}. Give both the same ids.`,
      );
    }
    const info: ModelInfo = {
      algorithm: 'imported',
      options: settings,
      kind,
      learnedFrom: seen?.kind ?? kind,
      ...(range && { range }),
      rank: factors.rank,
      rankBy: kind === 'events' ? 'choice' : 'rating',
      userCount: factors.users.length,
      itemCount: factors.items.length,
      rowsUsed: whole.seen.values.length,
      stopped: false,
      history: [],
    };
    return new FullModel(
      { info, named: { ...named, parameters: whole.parameters }, seen: whole.seen },
      start,
    );
  });
}
