import { Fragment } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DataStep } from '../data/data-step.tsx';
import { Hero } from '../data/welcome.tsx';
import { ExploreStep } from '../explore/explore-step.tsx';
import { TakeStep } from '../export/take-step.tsx';
import { input } from '../state/data.ts';
import { items, result } from '../state/results.ts';
import { training } from '../state/training.ts';
import { goTo, type StepName, steps, titleOf } from '../steps.ts';
import { TryStep } from '../taste/try-step.tsx';
import { TrainStep } from '../train/train-step.tsx';
import { TrustStep } from '../trust/trust-step.tsx';

const names = Object.keys(steps) as StepName[];

/** The last step whose top has passed the upper part of the window. */
function useStepInView(): StepName {
  const [current, setCurrent] = useState<StepName>('data');
  useEffect(() => {
    const passed = (name: StepName) => {
      const top = titleOf(name)?.getBoundingClientRect().top;
      return top !== undefined && top < window.innerHeight * 0.4;
    };
    const look = () => setCurrent(names.findLast(passed) ?? 'data');
    window.addEventListener('scroll', look, { passive: true });
    return () => window.removeEventListener('scroll', look);
  }, []);
  return current;
}

function Rail({ reached }: { reached: number }) {
  const current = useStepInView();
  return (
    <nav class="rail" aria-label="Steps">
      <ol>
        {names.map((name, place) => (
          <li key={name}>
            <button
              type="button"
              disabled={place >= reached}
              aria-current={name === current ? 'step' : undefined}
              onClick={() => goTo(name)}
            >
              <i aria-hidden="true">{place + 1}</i>
              <span>{steps[name]}</span>
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** The view for someone with a file. */
export function WorkView() {
  const { sample, files } = input.value;
  const started = sample || files.length > 0 || result.value;
  // An earlier model must not pass for the one that is being made.
  const shown = training.busy.value ? undefined : result.value;

  return (
    <>
      {started ? <h1 class="hidden">Recommendations from your data</h1> : <Hero />}
      <div class="columns">
        <Rail reached={shown ? names.length : 2} />
        <div>
          <DataStep />
          <TrainStep />
          {shown && (
            // What was typed or opened for one model does not belong to the next.
            <Fragment key={items.value}>
              <TrustStep result={shown} />
              <ExploreStep model={shown.model} />
              <TryStep model={shown.model} />
              <TakeStep result={shown} />
            </Fragment>
          )}
        </div>
      </div>
    </>
  );
}
