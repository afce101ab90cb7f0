import { LowrankError } from '../errors.ts';

/** All that WebAssembly can address. */
const engineBytes = 2 ** 32;

const inGigabytes = (bytes: number) => `${(bytes / 2 ** 30).toFixed(1)} GB`;

/** What a piece of work will hold at once, in bytes. It errs low, so what fits is never refused. */
export interface Need {
  forRows: number;
  forFactors?: number;
}

export const fits = ({ forRows, forFactors = 0 }: Need) => forRows + forFactors <= engineBytes;

/** Refuses work before it starts. `needWith` gives its need for any number of factors. */
export function checkFits(work: string, needWith: (factors: number) => Need, factors = 0): void {
  const need = needWith(factors);
  if (fits(need)) return;
  const { forRows, forFactors = 0 } = need;
  let most = factors - 1;
  // With room for what the estimate leaves out.
  const mayFit = ({ forRows, forFactors = 0 }: Need) => forRows + forFactors < 0.85 * engineBytes;
  while (most > 0 && !mayFit(needWith(most))) most--;
  const share = Math.floor((85 * engineBytes) / (forRows + forFactors));
  const parts = forFactors > 0 ? `, ${inGigabytes(forFactors)} of it for ${factors} factors` : '';
  throw new LowrankError(
    'OUT_OF_MEMORY',
    `${work} needs about ${inGigabytes(forRows + forFactors)}${parts}, and WebAssembly has 4 GB. Use ${most > 0 ? `\`factors: ${most}\` or fewer, or ` : ''}at most ${Math.max(share, 1)}% of the data.`,
  );
}
