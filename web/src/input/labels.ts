// What is printed on a key or a button.

import { fill, lookUp, text } from '../text';
import { vrLabel } from '../vr/bindings';
import type { Action, PadControl } from './bindings';
import type { Device } from './device';
import { keymap } from './keymap';

let layout: ReadonlyMap<string, string> | undefined;

/** Where the browser tells, keys are named as the person's own layout prints them: Z for `KeyW` on AZERTY. */
export async function learnKeyboardLayout() {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };
  layout = await keyboard?.getLayoutMap().catch(() => undefined);
}

export function keyLabel(code: string): string {
  if (code.startsWith('Digit')) return code.slice(-1);
  const spaced = code.replace(/^Key/, '').replace(/(?<=[a-z])(?=[A-Z\d])/g, ' ');
  return layout?.get(code)?.toUpperCase() ?? lookUp(text.page.keys, code) ?? spaced;
}

/** A stick is named without its direction, unless `exactly`. */
export function padLabel(control: PadControl, exactly = false): string {
  const { pad } = text.page;
  if ('button' in control) return lookUp(pad.buttons, control.button) ?? fill(pad.button, { number: control.button });
  const stick = control.whole ? undefined : lookUp(pad.sticks, Math.floor(control.axis / 2));
  const name = stick ?? fill(pad.axis, { number: control.axis });
  const directions = stick ? (control.axis % 2 ? '↑↓' : '←→') : '−+';
  return exactly ? `${name} ${directions[control.sign > 0 ? 1 : 0]}` : name;
}

/** The first key, the button or the on-screen control of each action. The two halves of a stick are named once. */
export function labels(actions: Action[], device: Device): string[] {
  const names = actions.flatMap((action) => {
    const { keys, pad } = keymap.value[action];
    if (device === 'keyboard') return keys.slice(0, 1).map(keyLabel);
    if (device === 'pad') return pad ? padLabel(pad) : [];
    if (device === 'vr') return vrLabel(action) ?? [];
    return lookUp(text.page.touch, TOUCH_CONTROLS[action] ?? action) ?? [];
  });
  return [...new Set(names)];
}

const TOUCH_CONTROLS: Partial<Record<Action, keyof typeof text.page.touch>> = {
  look_left: 'look',
  look_right: 'look',
  left: 'steer',
  right: 'steer',
  brake: 'back',
  hang_left: 'lean',
  hang_right: 'lean',
  mast_left: 'mast',
  mast_right: 'mast',
  mast_up: 'mast',
  mast_down: 'mast',
  lean_left: 'lean',
  lean_right: 'lean',
  lean_forward: 'lean',
  lean_back: 'lean',
};
