import { goTo, type StepName, titleOf } from '../steps.ts';
import type { Values } from '../values.ts';
import { look } from './focus.ts';
import { result } from './results.ts';
import { startTraining } from './training.ts';

/** Trains in view, and then leads on to the result. */
export async function trainAndShow(given?: Values, then: StepName = 'trust'): Promise<void> {
  const before = result.value;
  if (then === 'trust') look({ tab: 'users' });
  const done = startTraining(given);
  requestAnimationFrame(() => titleOf('train')?.scrollIntoView());
  await done;
  if (result.value?.run && result.value !== before) requestAnimationFrame(() => goTo(then));
}
