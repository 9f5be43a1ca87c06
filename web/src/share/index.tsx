// The shared world's parts of the page. Only a hub's visitors download them.

import type { ComponentType } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import type { Host, Plan } from '../host/host';
import { problemFrom } from '../problem';

const parts = () => import('./parts');

function lazy<Props extends { app: App }>(pick: (all: Awaited<ReturnType<typeof parts>>) => ComponentType<Props>) {
  return (props: Props) => {
    const [[Part], setPart] = useState<ComponentType<Props>[]>([]);
    useLayoutEffect(() => {
      parts().then(
        (all) => setPart([pick(all)]),
        (error) => props.app.state.update({ problem: problemFrom(error, 'download') }),
      );
    }, []);
    return Part ? <Part {...props} /> : null;
  };
}

export const Lobby = lazy<{ app: App; plan: Plan }>((all) => all.Lobby);
/** Over a rider's HUD, and in place of it for the instructor. */
export const Company = lazy<{ app: App; host: Host }>((all) => all.Company);
