import type { LowrankError } from 'lowrank';
import type { ComponentChildren } from 'preact';
import { Problem } from '../ui/problem.tsx';
import type { Values } from '../values.ts';

/** A browser calls these a network error, which would alarm on a page that sends nothing. */
const moved = 'It is a folder, or it was changed or moved after you chose it. Add the file again.';

/** Why a file was not read, with a button for each thing that would settle it. */
export function Question(props: {
  failure?: Error;
  name?: string;
  onAnswer(options: Values): void;
  children?: ComponentChildren;
}) {
  const { failure, name = 'This file', onAnswer, children } = props;
  if (!failure) return null;
  const { code, choices = [] } = failure as LowrankError;
  const asking = choices.length > 0;
  // The buttons stand for the sentences that name options, which are for programmers.
  const sentences = failure.message.split(/(?<=\.) (?=[A-Z])/);
  const plain = sentences.filter(
    (sentence, place) => !asking || place === 0 || !sentence.includes('`'),
  );
  return (
    <Problem
      title={asking ? `How should ${name} be read?` : `${name} could not be read`}
      error={new Error(code === 'SOURCE_FAILED' ? moved : plain.join(' '))}
      asking={asking}
    >
      <div class="actions">
        {choices.map(({ label, options }) => (
          <button key={label} type="button" data-testid="answer" onClick={() => onAnswer(options)}>
            {label}
          </button>
        ))}
        {children}
      </div>
    </Problem>
  );
}
