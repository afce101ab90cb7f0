import { failure, progress, running } from '../state.ts';

const labels: Record<string, string> = {
  search: 'Trying settings',
  holdout: 'Learning from most of the rows, to test on the rest',
  train: 'Learning from every row',
};

/** The progress of one step while it runs, or why it failed. */
export function Status({ step }: { step: 'read' | 'train' }) {
  if (failure.value?.step === step) {
    return (
      <p role="alert" class="failure">
        {failure.value.message
          .split('`')
          .map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}
      </p>
    );
  }
  if (running.value !== step) return null;
  const { phase = '', fraction } = progress.value ?? {};
  return (
    <label class="progress">
      {step === 'read' ? 'Reading' : (labels[phase] ?? 'Starting')}
      <progress value={fraction} />
    </label>
  );
}
