// Whole screens that take the ride's place, each at an address of its own and loaded only when asked for.

import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from './app';
import type { Plan } from './host/host';
import { keepOffline } from './offline';
import { problemFrom } from './problem';
import { text } from './text';

export interface ScreenProps {
  /** What is being ridden, or what the page was launched with. */
  plan: Plan;
  /** Leaves the screen and rides this. */
  ride(plan: Plan): void;
  /** Goes back to the ride. */
  close(): void;
}

type Module = { Screen: ComponentType<ScreenProps> };

export const SCREENS = {
  instructor: (): Promise<Module> => import('./instructor'),
  motion: (): Promise<Module> => import('./motion'),
  editor: (): Promise<Module> => import('./editor'),
};

export type ScreenName = keyof typeof SCREENS;

export function ScreenFrame({ app, name }: { app: App; name: ScreenName }) {
  const [ready, setReady] = useState<[Module, Plan]>();
  const leave = (plan?: Plan) => {
    // The browser's Back button returns to the screen.
    history.pushState(null, '', location.href.replace(/#.*/, ''));
    app.state.update({ screen: undefined });
    if (plan || !app.state.value.host) app.open(plan);
  };
  useLayoutEffect(() => {
    if (ready) keepOffline();
  }, [ready]);
  useLayoutEffect(() => {
    Promise.all([SCREENS[name](), app.plan()]).then(setReady, (error) => {
      app.state.update({ screen: undefined, problem: problemFrom(error, 'download') });
    });
  }, []);
  if (!ready) return <progress class="screen-loading" aria-label={text.page.loading.label} />;
  const [{ Screen }, plan] = ready;
  return <Screen plan={plan} ride={leave} close={() => leave()} />;
}
