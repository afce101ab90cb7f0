import { outOfMemory } from '../../engine/guard.ts';
import { LowrankError, messageOf } from '../../errors.ts';

const alwaysAllowed = 2 ** 27;
const mostUnpacked = 2 ** 34;
/** Ratings pack about 4 times, and a sheet about 10. A bomb packs 1,000 times. */
const mostRatio = 200;

export function checkUnpacked(unpacked: number, packed: number): void {
  if (unpacked <= Math.min(Math.max(alwaysAllowed, mostRatio * packed), mostUnpacked)) return;
  throw new LowrankError(
    'LIMIT_EXCEEDED',
    `The file unpacks to more than ${unpacked > mostUnpacked ? '16 GB' : `128 MB and ${mostRatio} times its size`}, which is the limit. If you trust it, unpack it yourself and read what it holds.`,
  );
}

export function damaged(format: string, cause: unknown): LowrankError {
  if (cause instanceof LowrankError) return cause;
  // An invalid length is likelier to come from the file, so only a refusal counts.
  if (cause instanceof RangeError && /allocat|memory/i.test(cause.message))
    return outOfMemory(cause);
  const reason = messageOf(cause).slice(0, 200).replace(/\.$/, '');
  return new LowrankError(
    'BAD_FILE',
    `The ${format} file is damaged or cut short${reason && `: ${reason}`}. Download or save it again.`,
    { cause },
  );
}
