import { type Algorithm, type Kind, optionCatalog } from 'lowrank';
import { counted } from '../../bindings/display/formats.ts';
import { settings } from '../state/training.ts';
import { OptionFields } from '../ui/option-fields.tsx';
import { methodName, methodPurpose } from './methods.ts';

const { algorithms, calls } = optionCatalog;
const { algorithm: _, ...common } = { ...calls.train, ...calls.trainAndScore };

export function Advanced({ kind }: { kind: Kind }) {
  const values = settings.value;
  const usual = optionCatalog.defaultAlgorithms[kind];
  const algorithm = (values.algorithm ?? usual) as Algorithm;
  const changes = Object.keys(values).length;
  const choose = (chosen: string) => {
    // One method's values do not carry over to another.
    const shared = Object.entries(values).filter(([name]) => name in common);
    settings.value = {
      ...Object.fromEntries(shared),
      ...(chosen !== usual && { algorithm: chosen }),
    };
  };
  return (
    <details data-testid="advanced">
      <summary>
        Advanced {changes > 0 && <span class="tag">{counted(changes, 'change')}</span>}
      </summary>
      <div class="method">
        <div class="field">
          <label for="algorithm">Method</label>
          <select
            id="algorithm"
            name="algorithm"
            value={algorithm}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          >
            {Object.keys(algorithms).map((name) => (
              <option key={name} value={name}>
                {methodName(name)} ({name === usual ? 'default' : name})
              </option>
            ))}
          </select>
          <small>{methodPurpose(algorithm)}</small>
        </div>
        {changes > 0 && (
          <button
            type="button"
            onClick={() => {
              settings.value = {};
            }}
          >
            Back to the defaults
          </button>
        )}
      </div>
      <OptionFields
        options={{ ...algorithms[algorithm], ...common }}
        values={values}
        onChange={(next) => {
          settings.value = next;
        }}
      />
    </details>
  );
}
