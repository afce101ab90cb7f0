import type { Ratings, SkippedRows } from 'lowrank';
import { formatCount } from './output.ts';

const skipReasons: Record<SkippedRows['reason'], string> = {
  title: 'above the table',
  repeatedHeader: 'repeating the header',
  blankId: 'with a blank user or item',
  unrated: 'with no value',
  bad: 'bad',
};

export function describeSize({ size, kind, userCount, itemCount, report }: Ratings): string {
  const synthetic = report.format === 'synthetic' ? 'synthetic ' : '';
  return `${formatCount(size)} ${synthetic}${kind}, ${formatCount(userCount)} users, ${formatCount(itemCount)} items`;
}

/** A line for each way in which rows were merged or left out. */
export function describeLosses({ report }: Ratings): string[] {
  const { merged, cancelled, skipped } = report;
  const lines = skipped.map(({ reason, count, lines }) => {
    const where = `${count === 1 ? 'line' : 'lines'} ${lines.join(', ')}${count > lines.length ? ', …' : ''}`;
    return `${formatCount(count)} skipped, ${skipReasons[reason]} (${where})`;
  });
  if (merged > 0) lines.push(`${formatCount(merged)} merged with another row of the same pair`);
  if (cancelled > 0)
    lines.push(`${formatCount(cancelled)} pairs dropped, as they come to 0 or less`);
  return lines;
}
