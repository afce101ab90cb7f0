import { optionCatalog, type ReadOptions } from 'lowrank';
import { openFile } from '../state.ts';

const offered = Object.entries(optionCatalog.calls.readRatings).filter(
  ([name, { type }]) => ['choice', 'text', 'boolean'].includes(type) || name === 'missing',
);
const roles = ['user', 'item', 'rating', 'time'] as const;

function toOption(text: string, type: string): string | string[] | boolean | undefined {
  if (text === '') return undefined;
  if (type === 'boolean') return text === 'true';
  return type === 'list' ? text.split(',').map((each) => each.trim()) : text;
}

function toColumn(text: string): string | number | null | undefined {
  if (text === 'none' || text === 'null') return null;
  return /^\d+$/.test(text) ? Number(text) : text || undefined;
}

/** The options that reading errors point to. A change reads the file again. */
export function ReadingOptions({ file, options }: { file: File; options: ReadOptions }) {
  const change = (changed: object) => openFile(file, { ...options, ...changed });
  return (
    <details>
      <summary>Reading options</summary>
      <div class="fields">
        {offered.map(([name, { type, choices: listed, description }]) => {
          const choices = type === 'boolean' ? ['true', 'false'] : listed;
          const shared = {
            name,
            value: String(options[name as keyof ReadOptions] ?? ''),
            title: description,
            onChange: (event: Event) =>
              change({ [name]: toOption((event.currentTarget as HTMLInputElement).value, type) }),
          };
          return (
            // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control.
            <label key={name}>
              {name}
              {choices ? (
                <select {...shared}>
                  <option value="">default</option>
                  {choices.map((choice) => (
                    <option key={choice}>{choice}</option>
                  ))}
                </select>
              ) : (
                <input {...shared} placeholder={type === 'list' ? 'such as 0, 99' : 'default'} />
              )}
            </label>
          );
        })}
        {roles.map((role) => (
          <label key={role}>
            {role} column
            <input
              placeholder="name, index or none"
              value={options.columns?.[role] === null ? 'none' : (options.columns?.[role] ?? '')}
              onChange={({ currentTarget }) =>
                change({
                  columns: { ...options.columns, [role]: toColumn(currentTarget.value.trim()) },
                })
              }
            />
          </label>
        ))}
      </div>
    </details>
  );
}
