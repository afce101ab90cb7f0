export type Point = Readonly<Record<string, number>>;

/** Yields each point to try, and is told whether it was the best so far. */
export type Walk = Generator<Point, void, boolean>;

/** Steps along one coordinate. `back` is tried if the first step `forth` does not help. */
export interface Leg {
  name: string;
  forth: number[];
  back: number[];
  most?: number;
}

/** Tries the start, and then multiplies each leg's coordinate by its steps while that helps. */
export function* walk(start: Point, legs: Leg[]): Walk {
  let best = start;
  yield best;
  for (const { name, forth, back, most = Number.POSITIVE_INFINITY } of legs) {
    const before = best;
    for (const steps of [forth, back]) {
      for (const step of best === before ? steps : []) {
        const next = { ...best, [name]: Math.min(best[name] * step, most) };
        if (!(yield next)) break;
        best = next;
      }
    }
  }
}

/** Also hides the last bits of `**`, which differ between JavaScript engines. */
export const rounded = (value: number) => Number(value.toPrecision(3));
