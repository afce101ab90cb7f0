import { signal } from '@preact/signals';
import type { Model, RankBy, StoredEntry } from 'lowrank';
import { useMemo, useState } from 'preact/hooks';
import { brief, whole } from '../format.ts';
import { scoreUnit } from '../scores.ts';
import { focus, look } from '../state/focus.ts';
import { users } from '../state/results.ts';
import { Segments } from '../ui/controls.tsx';
import { useLater } from '../ui/use-later.ts';
import { BrowserBar } from './browser-bar.tsx';
import { NameList, userLabel } from './lists.tsx';
import { personOf, Recommendations } from './recommendations.tsx';

const longest = 100;
const orders = { choice: 'Best match', rating: 'Highest rating' };
/** The first search among users builds an index, which with more factors would hold up the page. */
const mostFactorsUnasked = 2e6;
const askedToCompare = signal<Model['info'] | undefined>(undefined);

function UserPage({ model, user, rankBy }: { model: Model; user: string | null; rankBy?: RankBy }) {
  const [count, setCount] = useState(10);
  const list = useMemo(
    () => model.recommend(user, { count, rankBy }),
    [model, user, count, rankBy],
  );
  const history = useMemo(() => (user === null ? [] : model.historyOf(user)), [model, user]);
  const person = useMemo(() => personOf(user, history), [history]);
  const rated = model.info.kind === 'ratings';
  const amount = ({ rating, count }: StoredEntry) => rating ?? count ?? 1;
  const favourites = history.toSorted((a, b) => amount(b) - amount(a)).slice(0, 8);
  const { rank, userCount } = model.info;
  const comparable = user !== null && rank > 0;
  const compares = userCount * rank <= mostFactorsUnasked || askedToCompare.value === model.info;
  const alike = useLater(
    () => (comparable && compares ? model.similarUsers(user, { count: 5 }) : undefined),
    [model, user, compares],
  );
  return (
    <div class={user === null ? undefined : 'split'}>
      <div>
        <h3 class="list-head main" aria-live="polite">
          <span>Top picks for {user === null ? 'anyone' : <bdi>{userLabel(user)}</bdi>}</span>
          <small>{scoreUnit(model)}</small>
        </h3>
        {list[0]?.personalized === false && (
          <p class="aside note">
            {user === null
              ? 'This model holds no users. “Try it yourself” makes the list personal.'
              : 'The model knows nothing of this user’s taste, so this is the list for anyone.'}
          </p>
        )}
        <Recommendations
          model={model}
          person={person}
          list={list}
          rankBy={rankBy}
          testId="recommendation"
        />
        {list.length === count && count < longest && (
          <button type="button" class="link more" onClick={() => setCount(count + 10)}>
            Show ten more
          </button>
        )}
      </div>
      <div class="side">
        {user !== null && (
          <NameList
            title={
              <>
                {rated ? 'Their favourites' : 'What they had'}{' '}
                <small>of {whole(history.length)}</small>
              </>
            }
            unit={rated ? 'their rating' : 'times'}
            side="item"
            testId="favourite"
            entries={favourites.map((entry) => ({ id: entry.item, value: brief(amount(entry)) }))}
            empty="They have no rows in the data."
          />
        )}
        {comparable && !compares && (
          <button
            type="button"
            class="link more"
            onClick={() => {
              askedToCompare.value = model.info;
            }}
          >
            Find users with this taste
          </button>
        )}
        {alike && (
          <NameList
            title="Users with this taste"
            unit="similarity"
            side="user"
            testId="similar-user"
            entries={alike.map(({ user: id, score }) => ({ id, value: score.toFixed(2) }))}
            empty="There is no other user."
          />
        )}
      </div>
    </div>
  );
}

export function UserTab({ model }: { model: Model }) {
  const directory = users.value;
  const [rankBy, setRankBy] = useState<RankBy>();
  const user = directory.ids.at(directory.placeOf(focus.value.user ?? '') ?? 0);
  return (
    <>
      {user !== undefined && (
        <BrowserBar
          noun="user"
          directory={directory}
          current={user}
          onPick={(id) => look({ user: id })}
        >
          {model.info.kind === 'ratings' && model.info.rankBy === 'choice' && (
            <Segments<RankBy>
              label="Order of the picks"
              choices={orders}
              value={rankBy ?? 'choice'}
              onChange={setRankBy}
            />
          )}
        </BrowserBar>
      )}
      <UserPage key={user} model={model} user={user ?? null} rankBy={rankBy} />
    </>
  );
}
