import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { type StepName, steps } from '../steps.ts';
import { Problem } from './problem.tsx';

export function Step(props: {
  name: StepName;
  lead?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}) {
  const { name, lead, actions, children } = props;
  const [error, retry] = useErrorBoundary();
  return (
    <section id={name} class="step" aria-labelledby={`${name}-title`}>
      <header>
        <h2 id={`${name}-title`} tabIndex={-1}>
          {steps[name]}
        </h2>
        {lead && <p>{lead}</p>}
        {actions}
      </header>
      {error ? (
        <Problem title="This step could not be shown" error={error}>
          <div class="actions">
            <button type="button" onClick={retry}>
              Try again
            </button>
          </div>
        </Problem>
      ) : (
        children
      )}
    </section>
  );
}
