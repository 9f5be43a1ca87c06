// What is printed on a key or a button.

import { lookUp, text } from '../text';
import { type Action, bindingOf, type Device } from './bindings';

let layout: ReadonlyMap<string, string> | undefined;

/** Where the browser tells, keys are named as the person's own layout prints them: Z for `KeyW` on AZERTY. */
export async function learnKeyboardLayout() {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };
  layout = await keyboard?.getLayoutMap().catch(() => undefined);
}

export function keyLabel(code: string): string {
  return layout?.get(code)?.toUpperCase() ?? lookUp(text.page.keys, code) ?? code.replace(/^(Key|Digit)/, '');
}

/** The first key, or the button, of each action. The two halves of a stick are named once. */
export function labels(actions: Action[], device: Device): string[] {
  const names = actions.flatMap((action) => {
    const { keys, pad } = bindingOf(action);
    if (device === 'keyboard') return keys.slice(0, 1).map(keyLabel);
    if (!pad) return [];
    return 'button' in pad
      ? (lookUp(text.page.pad.buttons, pad.button) ?? '')
      : (lookUp(text.page.pad.sticks, Math.floor(pad.axis / 2)) ?? '');
  });
  return [...new Set(names)];
}
