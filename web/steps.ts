export const steps = {
  data: 'Data',
  train: 'Train',
  trust: 'Trust',
  explore: 'Explore',
  try: 'Try it yourself',
  take: 'Take away',
};

export type StepName = keyof typeof steps;

export const titleOf = (name: StepName) => document.getElementById(`${name}-title`);

/** Brings a step into view, and the keyboard with it. */
export function goTo(name: StepName): void {
  const title = titleOf(name);
  title?.focus({ preventScroll: true });
  title?.scrollIntoView();
}
