import type { Ratings } from 'lowrank';
import { counted } from '../../bindings/display/formats.ts';
import { describeLosses } from '../../bindings/display/report.ts';
import { brief, compact, percent, whole } from '../format.ts';
import { type DataFile, oneRowEach } from '../state/files.ts';
import { setOptions } from '../state/workspace.ts';
import { Chart, seriesColor } from '../ui/chart.tsx';
import { describeTable } from './file-list.tsx';

export function Summary({ ratings }: { ratings: Ratings }) {
  const { kind, size, userCount, itemCount, range, report } = ratings;
  const figures = [
    [
      kind === 'ratings' ? `ratings, ${range.map(brief).join(' to ')}` : 'purchases or plays',
      whole(size),
    ],
    [report.layout === 'baskets' ? 'baskets, as users' : 'users', whole(userCount)],
    ['items', whole(itemCount)],
    ['of the grid is filled', percent(report.density)],
  ];
  return (
    <dl class="stats part" data-testid="summary">
      {figures.map(([label, figure]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Histogram({ ratings: { kind, report } }: { ratings: Ratings }) {
  if (report.histogram.length < 2) return null;
  const bins = report.histogram.map(({ low, count }) => ({ low, count }));
  const told = bins.map(({ low, count }) => `${whole(count)} from ${low}`).join(', ');
  return (
    <Chart
      label={`A histogram of the values: ${told}`}
      height={190}
      draw={({ barY }, width) => {
        const stride = Math.ceil((bins.length * 34) / width);
        return {
          marginRight: 8,
          x: {
            type: 'band',
            label: kind === 'ratings' ? 'Rating' : 'Times',
            ticks: bins.filter((_, place) => place % stride === 0).map(({ low }) => low),
            tickFormat: compact,
            tickSize: 0,
          },
          y: { label: 'How many', grid: true, ticks: 4, tickFormat: compact, tickSize: 0 },
          marks: [barY(bins, { x: 'low', y: 'count', fill: seriesColor(0), rx: 2 })],
        };
      }}
    />
  );
}

const layouts = { rows: 'rows', grid: 'a grid' };

/** How the file was understood, and every row that did not go in as it was. */
export function Notes({ ratings, main }: { ratings: Ratings; main?: DataFile }) {
  if (!main) return null;
  const { kind, report } = ratings;
  const other = kind === 'ratings' ? 'events' : 'ratings';
  const meanings = { ratings: 'ratings', events: 'purchases or plays' };
  const guessed = Object.values(report.columns ?? {}).some(
    (column) => column?.reason === 'position' || column?.reason === 'content',
  );
  const thin = Object.entries({ user: report.thinUsers, item: report.thinItems }).filter(
    ([, count]) => count > 0,
  );
  return (
    <ul class="notes" data-testid="report">
      <li>
        Read {report.entry && <bdi>{report.entry}</bdi>} as{' '}
        {report.layout === 'baskets'
          ? 'one basket on each row'
          : `${layouts[report.layout]} of ${meanings[kind]}, because ${report.kindReason}`}
        .{' '}
        {(report.columns?.rating || report.layout === 'grid') && (
          <button
            type="button"
            class="link"
            onClick={() => setOptions(main, { ...main.options, kind: other })}
          >
            No, they are {meanings[other]}
          </button>
        )}
      </li>
      {report.layout === 'rows' && guessed && (
        <li>Not every column has a telling name, so check their roles above.</li>
      )}
      {oneRowEach(ratings) && (
        <li class="caution">
          Each user has only one row, so no taste can be learned. If this is a table of names, add
          the ratings too.
        </li>
      )}
      {report.companions?.map(({ entry, role }) => {
        const attributes = role === 'items' ? ratings.itemAttributes : ratings.userAttributes;
        return (
          attributes && (
            <li key={entry}>
              <bdi>{entry}</bdi> is about the {role}: {describeTable(attributes)}.
            </li>
          )
        );
      })}
      {describeLosses(ratings).map((line) => (
        <li key={line} class="caution">
          {line}.
        </li>
      ))}
      {thin.length > 0 && (
        <li>
          Little can be learned of the{' '}
          {thin.map(([noun, count]) => counted(count, noun)).join(' and ')} with fewer than 5{' '}
          {meanings[kind]}.
        </li>
      )}
    </ul>
  );
}
