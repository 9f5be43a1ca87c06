// Whole screens that take the ride's place, each at an address of its own and loaded only when asked for.

import type { ComponentType } from 'preact';
import type { Plan } from './host/host';

export interface ScreenProps {
  /** What is being ridden, or what the page was launched with. */
  plan: Plan;
  /** Leaves the screen and rides this. */
  ride(plan: Plan): void;
  /** Goes back to the ride. */
  close(): void;
}

type Module = { Screen: ComponentType<ScreenProps> };
const found = import.meta.glob<Module>('./{instructor,editor}/index.tsx');

export const SCREENS = {
  instructor: found['./instructor/index.tsx'],
  editor: found['./editor/index.tsx'],
};

export type ScreenName = keyof typeof SCREENS;
