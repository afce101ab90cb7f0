import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './datasets.ts';
import { libmfLines } from './workloads.ts';

/** Synthetic data of a size that no public set has. */
export interface Shape {
  name: string;
  users: number;
  items: number;
  rows: number;
  /** Purchases, the same number for each user. */
  events?: boolean;
  /** How many of the rows are the first user's. */
  ofFirstUser?: number;
  longIds?: boolean;
  times?: boolean;
  factors?: number;
}

export const thousand: Shape = { name: '1,000', users: 50, items: 100, rows: 1000 };
export const million: Shape = { name: '1 M', users: 8000, items: 5000, rows: 1e6 };
export const large: Shape = { name: '25 M', users: 160_000, items: 60_000, rows: 25e6 };
export const largest: Shape = { name: '100 M', users: 480_000, items: 18_000, rows: 100e6 };

export const oddShapes: Shape[] = [
  { name: '1 M users, 2 events each', users: 1e6, items: 5000, rows: 2e6, events: true },
  { name: '300,000 items', users: 20_000, items: 300_000, rows: 2e6 },
  { ...million, name: 'A user with 100,000', items: 120_000, ofFirstUser: 100_000 },
  { ...million, name: 'Long ids', longIds: true },
  ...[4, 50, 256].map((factors) => ({ ...million, name: `${factors} factors`, factors })),
];

/** Marsaglia's xorshift, from 0 up to 1. */
function randomNumbers(): () => number {
  let state = 2_463_534_242;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Each user's count of rows, which add up to the shape's. */
function* activity(shape: Shape, random: () => number): Iterable<number> {
  let left = shape.rows;
  for (let user = 0; user < shape.users; user++) {
    const after = shape.users - user - 1;
    const spread = shape.events || after < 10 ? 1 : 0.2 - 0.8 * Math.log(random());
    const usual = Math.round((spread * left) / (after + 1));
    const count = (user === 0 && shape.ofFirstUser) || Math.min(usual, left - after, shape.items);
    left -= Math.max(count, 1);
    yield Math.max(count, 1);
  }
}

/** People have four tastes. Early items are the popular ones, and so are those near a user's own. */
function* lines(shape: Shape): Iterable<string> {
  const random = randomNumbers();
  const traits = () => Array.from({ length: 4 }, () => random() + random() - 1);
  const idOf = (id: number) =>
    shape.longIds ? createHash('sha256').update(`${id}`).digest('hex') : `${id + 1}`;
  const items = Array.from({ length: shape.items }, (_, id) => ({
    id: idOf(id),
    traits: traits(),
  }));
  const lastUser = new Int32Array(shape.items).fill(-1);
  yield `user,item${shape.events ? '' : ',rating'}${shape.times ? ',time' : ''}\n`;
  let user = 0;
  for (const count of activity(shape, random)) {
    const [id, own] = [idOf(user), traits()];
    let text = '';
    for (let row = 0; row < count; row++) {
      let item = Math.floor(random() ** (2 * count > shape.items ? 1 : 3) * shape.items);
      if (random() < 0.5) item += (user - item + shape.items * 10) % 10;
      while (lastUser[item % shape.items] === user) item++;
      lastUser[item % shape.items] = user;
      const { id: itemId, traits: its } = items[item % shape.items];
      const liking = own[0] + its[0] + 2 * (own[1] * its[1] + own[2] * its[2] + own[3] * its[3]);
      const rating = Math.min(5, Math.max(1, Math.round(2.4 + liking + 2 * random())));
      const time = shape.times ? `,${1.5e9 + Math.floor(1e8 * random())}` : '';
      text += shape.events ? `${id},${itemId}\n` : `${id},${itemId},${rating}${time}\n`;
    }
    user++;
    yield text;
  }
}

function* matrixMarketLines(shape: Shape): Iterable<string> {
  const [, ...rows] = lines({ ...shape, longIds: false });
  yield `%%MatrixMarket matrix coordinate ${shape.events ? 'pattern' : 'real'} general\n`;
  yield `${shape.users} ${shape.items} ${shape.rows}\n`;
  for (const text of rows) yield text.replaceAll(',', ' ');
}

const forms = { csv: lines, mtx: matrixMarketLines, libmf: libmfLines };

/** The path of the shape in this form, which is written when first asked for. */
export function fileOf(shape: Shape, form: keyof typeof forms = 'csv'): string {
  const { name: _, factors: __, ...content } = shape;
  const path = join(scratch, `${Object.entries(content).flat().join('-')}.${form}`);
  if (existsSync(path)) return path;
  const file = openSync(path, 'w');
  for (const text of forms[form](shape)) writeSync(file, text);
  closeSync(file);
  return path;
}
