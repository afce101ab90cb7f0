/** Each side of a comparison gets this many threads. */
export const threads = 2;

export const mean = (values: number[]) =>
  values.reduce((total, value) => total + value, 0) / values.length;

export async function timed<Result>(
  work: () => Result | Promise<Result>,
): Promise<{ result: Result; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export const secondsOf = async (work: () => unknown) => (await timed(work)).seconds;

export interface Timing {
  median: number;
  low: number;
  high: number;
}

export function summarize(seconds: number[]): Timing {
  const sorted = seconds.toSorted((left, right) => left - right);
  return { median: sorted[sorted.length >> 1], low: sorted[0], high: sorted[sorted.length - 1] };
}

/** Runs the sides in turns, after one round to warm up, so that a busy spell hits them all. */
export async function inTurns<Name extends string>(
  sides: Record<Name, () => number | Promise<number>>,
  rounds = 5,
): Promise<Record<Name, Timing>> {
  const names = Object.keys(sides) as Name[];
  const seconds = names.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, name] of names.entries()) seconds[index].push(await sides[name]());
  }
  return Object.fromEntries(
    names.map((name, index) => [name, summarize(seconds[index].slice(1))]),
  ) as Record<Name, Timing>;
}

export function showTime(time: Timing | number): string {
  const { median, low, high } = typeof time === 'number' ? summarize([time]) : time;
  const [factor, unit] = median < 1e-3 ? [1e6, 'µs'] : median < 1 ? [1e3, 'ms'] : [1, 's'];
  const show = (value: number) => Number((value * factor).toPrecision(3));
  return `${show(median)} ${unit}${low < high ? ` (${show(low)}–${show(high)})` : ''}`;
}

export const showRatio = (over: Timing, under: Timing) =>
  `${(over.median / under.median).toFixed(2)}×`;

/** Starts a Markdown table, and gives the function that prints a row of it. */
export function table(
  title: string,
  header: string[],
): (...cells: (string | number | undefined)[]) => void {
  const row = (...cells: (string | number | undefined)[]) =>
    console.log(`| ${cells.map((cell) => cell ?? '').join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...header);
  console.log(`|${'---|'.repeat(header.length)}`);
  return row;
}
