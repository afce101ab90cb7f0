import { signal } from '@preact/signals';
import { goTo } from '../steps.ts';

export type Tab = 'users' | 'items' | 'map' | 'aspects';

/** What Explore is showing. An id that the model lacks stands for its first. */
export const focus = signal<{ tab: Tab; user?: string; item?: string }>({ tab: 'users' });

export function look(at: Partial<typeof focus.value>): void {
  focus.value = { ...focus.value, ...at };
}

/** Follows a link to a user or an item, from anywhere on the page. */
export function visit(side: 'user' | 'item', id: string): void {
  look({ tab: `${side}s`, [side]: id });
  goTo('explore');
}
