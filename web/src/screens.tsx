// Whole screens that take the ride's place, each at an address of its own and loaded only when asked for.

import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from './app';
import type { NamedFile, Plan } from './host/host';
import { keepOffline } from './offline';
import { problemFrom } from './problem';
import { namesNothing } from './ride/launch';
import { text } from './text';
import { wasmModule } from './wasm';

export interface ScreenProps {
  app: App;
  /** What is being ridden, or what the page was launched with. */
  plan: Plan;
  /** Leaves the screen and rides this, or what the `added` files make of it. */
  ride(plan: Plan, added?: Promise<NamedFile[]>): Promise<void>;
  /** Goes back to the ride, or to the first page if none has been chosen. */
  close(): void;
}

type Module = { Screen: ComponentType<ScreenProps> };

export const SCREENS = {
  start: (): Promise<Module> => import('./start'),
  instructor: (): Promise<Module> => import('./instructor'),
  motion: (): Promise<Module> => import('./motion'),
  editor: (): Promise<Module> => import('./editor'),
};

export type ScreenName = keyof typeof SCREENS;

export function ScreenFrame({ app, name }: { app: App; name: ScreenName }) {
  const [ready, setReady] = useState<[Module, Plan]>();
  const leave = async (plan?: Plan, added?: Promise<NamedFile[]>) => {
    // The browser's Back button returns to the screen.
    history.pushState(null, '', location.href.replace(/#.*/, ''));
    app.state.update({ screen: undefined });
    if (plan || !app.state.value.host) await app.open(plan, added);
  };
  useLayoutEffect(() => {
    // The simulator comes while the screen is read. If that fails, whatever needs it tries again and says so.
    if (ready) wasmModule().then(keepOffline, () => {});
  }, [ready]);
  useLayoutEffect(() => {
    Promise.all([SCREENS[name](), app.plan()]).then(setReady, (error) => {
      app.state.update({ screen: undefined, problem: problemFrom(error, 'download') });
    });
  }, []);
  if (!ready) return <progress class="screen-loading" aria-label={text.page.loading.label} />;
  const [{ Screen }, plan] = ready;
  const close = () => {
    if (!app.state.value.host && namesNothing(plan)) location.hash = 'start';
    else leave();
  };
  return <Screen app={app} plan={plan} ride={leave} close={close} />;
}
