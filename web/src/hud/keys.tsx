// Keys and buttons drawn as caps, alone or within a sentence.

import { ACTIONS, type Action } from '../input/bindings';
import type { Device } from '../input/device';
import { labels } from '../input/labels';

/** Controls that are spoken of as one but take two actions. */
const PAIRS = new Map<string, Action[]>([
  ['steer', ['left', 'right']],
  ['brakes', ['brake_front', 'brake_rear']],
  ['lean', ['lean_left', 'lean_right']],
  ['hang', ['hang_left', 'hang_right']],
  ['lean_forward', ['lean_forward', 'lean_back']],
  ['shift', ['shift_down', 'shift_up']],
  ['pace', ['slower', 'faster']],
  ['mast', ['mast_up', 'mast_left', 'mast_down', 'mast_right']],
  ['look', ['look_left', 'look_right']],
]);

export function actionsOf(control: string): Action[] {
  return PAIRS.get(control) ?? ACTIONS.filter((action) => action === control);
}

export function Caps({ names }: { names: string[] }) {
  return (
    <span class="caps">
      {names.map((name) => (
        <kbd key={name}>{name}</kbd>
      ))}
    </span>
  );
}

export function Keys({ control, device }: { control: string; device: Device }) {
  return <Caps names={labels(actionsOf(control), device)} />;
}

/** Replaces each `{control}` with its keys. */
export function WithKeys({ sentence, device }: { sentence: string; device: Device }) {
  const parts = sentence.split(/(\{\w+\})/).map((part, index) => {
    const control = part.slice(1, -1);
    return index % 2 === 1 && actionsOf(control).length > 0 ? <Keys control={control} device={device} /> : part;
  });
  return <>{parts}</>;
}
