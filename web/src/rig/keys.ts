// The emergency stop's keys, which work in every window of a rig; and the other keys of a window that only shows.

import type { RigLine } from '../host/rig-line';
import { isField } from '../input/keyboard';

export const STOP_KEY = 'Delete';
const RELAYED = ['keydown', 'keyup', 'blur'] as const;

/** Returns the way to stop watching. `isRemapping` says whether Delete is about to clear a binding. */
export function watchKeys(line: RigLine, onlyShows: boolean, isRemapping: () => boolean): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  const stop = ({ key, target }: KeyboardEvent) => {
    if (key === 'Pause' || (key === STOP_KEY && !isField(target) && !isRemapping())) line.ask({ type: 'stop' });
  };
  addEventListener('keydown', stop, { capture: true, signal });

  // A click on a side screen takes the keyboard's focus, and the person must still be able to brake.
  const channel = new BroadcastChannel('skidpad.keys');
  signal.addEventListener('abort', () => channel.close());
  const relay = (event: Event) => {
    const { type, code, repeat, ctrlKey, metaKey, altKey } = event as KeyboardEvent;
    channel.postMessage({ type, code, repeat, ctrlKey, metaKey, altKey });
  };
  if (onlyShows) for (const type of RELAYED) addEventListener(type, relay, { signal });
  else channel.onmessage = ({ data }) => line.isLead.value && dispatchEvent(new KeyboardEvent(data.type, data));
  return () => watching.abort();
}
