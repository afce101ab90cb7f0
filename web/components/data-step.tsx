import type { Ratings } from 'lowrank';
import { counted } from '../format.ts';
import { openFile, openSample, ratings, source } from '../state.ts';
import { ReadingOptions } from './reading-options.tsx';
import { Status } from './status.tsx';

function Summary({ data }: { data: Ratings }) {
  const { columns = {}, skipped, merged, cancelled } = data.report;
  const roles = Object.entries<{ index: number; name?: string } | null>(columns).flatMap(
    ([role, column]) =>
      column
        ? [
            `${role} from ${column.name === undefined ? `column ${column.index + 1}` : `“${column.name}”`}`,
          ]
        : [],
  );
  const left = skipped.reduce((total, { count }) => total + count, cancelled);
  return (
    <div data-testid="summary">
      <p>
        <strong>{source.value?.file.name ?? 'Synthetic sample (no real people)'}</strong>:{' '}
        {data.kind === 'ratings'
          ? `${counted(data.size, 'rating')} from ${data.range.join(' to ')}`
          : `${counted(data.size, 'pair')} of events`}
        , {counted(data.userCount, 'user')}, {counted(data.itemCount, 'item')}.
      </p>
      <p class="aside">
        {roles.length > 0 && `Took ${roles.join(', ')}. `}
        {merged > 0 && `Merged ${counted(merged, 'repeated row')}. `}
        {left > 0 && `Left out ${counted(left, 'row')}.`}
      </p>
    </div>
  );
}

function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
  const file = input.files?.[0];
  if (file) openFile(file);
  // So that the same file, once fixed, can be chosen again.
  input.value = '';
}

export function DataStep() {
  return (
    <section>
      <h2>1. Data</h2>
      <div class="drop">
        <p>
          Drop a CSV or other text file here, with a user and an item in each row, and a rating or a
          count if there is one.
        </p>
        <div class="actions">
          <label class="button">
            Choose a file
            <input type="file" onChange={choose} />
          </label>
          <button type="button" data-testid="sample" onClick={openSample}>
            Use the synthetic sample
          </button>
        </div>
      </div>
      <Status step="read" />
      {ratings.value && <Summary data={ratings.value} />}
      {source.value && <ReadingOptions {...source.value} />}
    </section>
  );
}
