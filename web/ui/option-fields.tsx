import type { OptionInfo, OptionSet } from 'lowrank';
import { useId } from 'preact/hooks';
import { toNumber } from '../../bindings/display/flags.ts';
import { inWords } from '../format.ts';
import type { Values } from '../values.ts';
import { Message } from './problem.tsx';

const toList = (text: string) => text.split(',').map((entry) => toNumber(entry.trim()));

const parsers: Partial<Record<OptionInfo['type'], (text: string) => unknown>> = {
  number: (text) => toNumber(text.replace(/^(0),/, '$1.')),
  text: (text) => (text === '\\t' ? '\t' : text),
  choice: (text) => text,
  boolean: (text) => text === 'true',
  list: toList,
  range: toList,
};

function Field(props: {
  name: string;
  info: OptionInfo;
  value: unknown;
  onChange(value: unknown): void;
}) {
  const { name, info, value, onChange } = props;
  const id = useId();
  const wrong = value !== undefined && !info.accepts(value);
  const yesOrNo = (each: unknown) => (each === true ? 'yes' : each === false ? 'no' : each);
  const usual = info.default === undefined ? 'automatic' : `${yesOrNo(info.default)} (default)`;
  const choices = info.type === 'boolean' ? [true, false] : info.choices;
  const control = {
    id,
    name,
    'aria-describedby': `${id}-hint`,
    'aria-invalid': wrong,
    onChange({ currentTarget: { value: text } }: { currentTarget: { value: string } }) {
      onChange(text === '' ? undefined : parsers[info.type]?.(text));
    },
  };
  const text = String(value ?? '').replace('\t', '\\t');
  return (
    <div class="field">
      <label for={id}>{inWords(name)}</label>
      {choices ? (
        <select {...control} value={text}>
          <option value="">{usual}</option>
          {choices.map((choice) => (
            <option key={choice} value={String(choice)}>
              {String(yesOrNo(choice))}
            </option>
          ))}
        </select>
      ) : (
        // Not `value`, which a redraw would put in place of what is being typed.
        <input {...control} key={text} defaultValue={text} placeholder={usual} autocomplete="off" />
      )}
      <small id={`${id}-hint`} class={wrong ? 'wrong' : undefined}>
        <Message text={wrong ? `It must be ${info.expected}.` : info.description} />
      </small>
    </div>
  );
}

/** A form made from the library's own description of its options. */
export function OptionFields(props: {
  options: OptionSet;
  values: Values;
  onChange(values: Values): void;
}) {
  const { options, values, onChange } = props;
  return (
    <div class="fields">
      {Object.entries(options)
        .filter(([, { type }]) => type in parsers)
        .map(([name, info]) => (
          <Field
            key={name}
            name={name}
            info={info}
            value={values[name]}
            onChange={(value) => {
              const { [name]: _, ...others } = values;
              onChange(value === undefined ? others : { ...others, [name]: value });
            }}
          />
        ))}
    </div>
  );
}
