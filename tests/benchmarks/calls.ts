import { showTime, summarize, table, threads } from './measure.ts';
import { browsers, node } from './runtimes.ts';
import { fileOf, large, million, oddShapes, type Shape, thousand } from './shapes.ts';
import type { Samples } from './workloads.ts';

const showSamples = (seconds: number[]) =>
  seconds.length > 0 ? showTime(summarize(seconds)) : 'none';

/** A column for each set of samples, and a row for each name in them. */
export function printSamples(title: string, columns: Map<string, Samples>): void {
  const row = table(title, ['', ...columns.keys()]);
  const all = [...columns.values()];
  for (const name of new Set(all.flatMap(Object.keys)))
    row(name, ...all.map((samples) => samples[name] && showSamples(samples[name])));
}

async function timeCalls(title: string, shapes: Shape[], runtimes = [node, ...browsers()]) {
  const columns = new Map<string, Samples>();
  for (const shape of shapes) {
    for (const runtime of runtimes) {
      const settings = { threads, factors: shape.factors };
      const { result } = await runtime.run('publicCalls', fileOf(shape), settings);
      columns.set(runtimes.length > 1 ? `${shape.name}, ${runtime.name}` : shape.name, result);
    }
  }
  printSamples(title, columns);
}

export const calls = () => timeCalls('Every call, on synthetic ratings', [thousand, million]);
export const largeCalls = () => timeCalls('Every call, on 25 M synthetic ratings', [large]);

export async function oddCalls(): Promise<void> {
  for (const runtime of [node, ...browsers()])
    await timeCalls(`Every call on odd shapes, in ${runtime.name}`, oddShapes, [runtime]);
}
