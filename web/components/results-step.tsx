import type { Model } from 'lowrank';
import { useState } from 'preact/hooks';
import { decimals } from '../format.ts';
import { result } from '../state.ts';

const suggestions = 200;

function download(model: Model): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([model.toBytes()]));
  link.download = 'model.lowrank';
  link.click();
  URL.revokeObjectURL(link.href);
}

function TopTen({ model, user }: { model: Model; user: string }) {
  const list = model.recommend(user);
  if (list.length === 0) return <p>This user has already had every item.</p>;
  return (
    <table>
      <caption>
        {list[0].personalized
          ? 'The top ten that this user has not had'
          : 'Nothing is known of this user’s taste, so this is the top ten for anyone'}
      </caption>
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">Item</th>
          <th scope="col">
            {model.info.kind === 'ratings' ? 'Predicted rating' : 'Ranking score'}
          </th>
        </tr>
      </thead>
      <tbody>
        {list.map(({ item, rating, score }, place) => (
          <tr key={item} data-testid="recommendation">
            <td>{place + 1}</td>
            <td>
              <bdi>{item}</bdi>
            </td>
            <td>{decimals(rating ?? score, 2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Results({ model }: { model: Model }) {
  const [user, setUser] = useState(model.users[0]);
  return (
    <section>
      <h2>3. Recommendations</h2>
      <label class="user">
        For user
        <input
          list="users"
          data-testid="user"
          value={user}
          onInput={({ currentTarget }) => setUser(currentTarget.value)}
        />
      </label>
      <datalist id="users">
        {model.users.slice(0, suggestions).map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <TopTen model={model} user={user} />
      <div class="actions">
        <button type="button" onClick={() => download(model)}>
          Download the model
        </button>
        <span class="aside">It holds every user’s history: keep it as private as the data.</span>
      </div>
    </section>
  );
}

export function ResultsStep() {
  return result.value ? <Results model={result.value.model} /> : null;
}
