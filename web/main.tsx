import { render } from 'preact';
import { DataStep } from './components/data-step.tsx';
import { ResultsStep } from './components/results-step.tsx';
import { TrainStep } from './components/train-step.tsx';
import { openFile } from './state.ts';

// Anywhere on the page, since a browser would answer a near miss by leaving it.
window.addEventListener('dragover', (event) => event.preventDefault());
window.addEventListener('drop', (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) openFile(file);
});

render(
  <>
    <DataStep />
    <TrainStep />
    <ResultsStep />
  </>,
  document.getElementById('app') as HTMLElement,
);
