import { optionCatalog, type ReadOptions } from 'lowrank';
import { openFile } from '../state.ts';

const offered = Object.entries(optionCatalog.calls.readRatings).filter(
  ([, { type }]) => type === 'choice' || type === 'text',
);
const roles = ['user', 'item', 'rating', 'time'] as const;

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
        {offered.map(([name, { choices, description }]) => {
          const shared = {
            name,
            value: String(options[name as keyof ReadOptions] ?? ''),
            title: description,
            onChange: (event: Event) =>
              change({ [name]: (event.currentTarget as HTMLInputElement).value || undefined }),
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
                <input {...shared} placeholder="default" />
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
