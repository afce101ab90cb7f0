import { type Model, optionCatalog, saveModel } from 'lowrank';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../bindings/display/formats.ts';
import { whole } from '../format.ts';
import { predictsRatings } from '../scores.ts';
import { pastedName } from '../state/files.ts';
import type { Result, Run } from '../state/results.ts';
import { CopyButton, Scroller, Segments } from '../ui/controls.tsx';
import { Step } from '../ui/step.tsx';
import { DownloadButton } from './download-button.tsx';
import { codeFor, commandFallsShort, commandFor } from './recipe.ts';
import { csvFile, embeddingRows, gridRows, listRows } from './tables.ts';

/** Excel's limits, less a header; and as many cells as make a file of about 250 MB. */
const mostInGrid = { users: 1_048_575, items: 16_383, cells: 50_000_000 };
const minUsers = Number(optionCatalog.calls.withoutUsers.minUsers.default);

function Offer(props: { title: string; about: ComponentChildren; children: ComponentChildren }) {
  return (
    <li>
      <h3>{props.title}</h3>
      <p class="aside">{props.about}</p>
      <div class="actions">{props.children}</div>
    </li>
  );
}

function Lists({ model }: { model: Model }) {
  const [count, setCount] = useState(10);
  return (
    <Offer
      title="Everyone’s top picks"
      about="A row for each user and pick, ready for a spreadsheet or a mailing."
    >
      <DownloadButton
        name="top-picks.csv"
        make={(running) => csvFile(listRows(model, count, running), running.signal)}
      />
      <select
        aria-label="Picks for each user"
        value={count}
        onChange={({ currentTarget }) => setCount(Number(currentTarget.value))}
      >
        {[1, 3, 5, 10, 20, 50, 100].map((each) => (
          <option key={each} value={each}>
            top {each}
          </option>
        ))}
      </select>
    </Offer>
  );
}

function Grid({ model }: { model: Model }) {
  const [userCount, itemCount] = [model.users.length, model.items.length];
  const fits =
    userCount <= mostInGrid.users &&
    itemCount <= mostInGrid.items &&
    userCount * itemCount <= mostInGrid.cells;
  const about = predictsRatings(model)
    ? 'Real ratings stay as they are, and every blank gets a predicted one.'
    : 'Every cell holds a ranking score.';
  return (
    <Offer
      title="The completed grid"
      about={`${counted(userCount, 'user')} by ${counted(itemCount, 'item')}. ${fits ? about : `At ${whole(userCount * itemCount)} cells it is too large for a spreadsheet: take everyone’s top picks.`}`}
    >
      {fits && (
        <DownloadButton
          name="grid.csv"
          make={(running) => csvFile(gridRows(model, running), running.signal)}
        />
      )}
    </Offer>
  );
}

async function publishable(model: Model): Promise<Blob> {
  const published = model.withoutUsers();
  if (published.info.itemCount > 0) return saveModel(published);
  throw new Error(`No item has ${minUsers} users, so there is nothing that is safe to publish.`);
}

function Repeat({ run }: { run: Run }) {
  const [form, setForm] = useState<'code' | 'command'>('code');
  const text = form === 'code' ? codeFor(run) : commandFor(run);
  return (
    <div class="part">
      <h3>Repeat this run</h3>
      <p class="aside">
        {run.stopped
          ? 'You stopped this run early. This fits every row for as many iterations.'
          : 'With the lowrank package, in the folder of your files, this gives the very same model.'}
      </p>
      {run.source.ratings?.name === pastedName && (
        <p class="aside">Save the cells that you pasted as {pastedName} first.</p>
      )}
      <div class="actions apart">
        <Segments
          label="Language"
          choices={{ code: 'JavaScript', command: 'Command line' }}
          value={form}
          onChange={(next) => setForm(next)}
        />
        <CopyButton label="Copy" text={() => text} />
      </div>
      {form === 'command' && commandFallsShort(run) && (
        <p class="wrong note">
          This leaves out some of your reading options for the table of names. The JavaScript has
          them.
        </p>
      )}
      <Scroller label="What repeats this run">
        <pre data-testid="recipe">{text}</pre>
      </Scroller>
    </div>
  );
}

export function TakeStep({ result: { model, run } }: { result: Result }) {
  const { userCount, rank } = model.info;
  const sides = userCount > 0 ? (['item', 'user'] as const) : (['item'] as const);
  return (
    <Step name="take" lead="Each file is made on this device.">
      <div class="card">
        <ul class="downloads">
          {userCount > 0 && <Lists model={model} />}
          {userCount > 0 && <Grid model={model} />}
          {userCount > 0 && (
            <Offer
              title="The model"
              about={
                <>
                  Drop it here another day, or load it in code. <b>It holds every user’s history</b>
                  , so keep it as private as the data.
                </>
              }
            >
              <DownloadButton name="model.lowrank" make={() => saveModel(model)} />
            </Offer>
          )}
          <Offer
            title="A model to publish"
            about={`For a website. It holds no user, and no item that fewer than ${minUsers} users had.`}
          >
            <DownloadButton name="public.lowrank" make={() => publishable(model)} />
          </Offer>
          {rank > 0 && (
            <Offer
              title="Embeddings"
              about={`The ${counted(rank, 'number')} that describe each one, for clustering or for another model.`}
            >
              {sides.map((side) => (
                <DownloadButton
                  key={side}
                  name={`${side}-embeddings.csv`}
                  make={({ signal }) => csvFile(embeddingRows(model, side), signal)}
                />
              ))}
            </Offer>
          )}
        </ul>
        {run && <Repeat run={run} />}
      </div>
    </Step>
  );
}
