// The menu's page of keys and buttons, where each can be changed.

import { useLayoutEffect, useState } from 'preact/hooks';
import { type Action, type PadControl, type Seat, worksIn } from '../input/bindings';
import type { Controls } from '../input/controls';
import { isReserved, keymap, REMAPPABLE, type Slot } from '../input/keymap';
import { keyLabel, padLabel } from '../input/labels';
import { useStore } from '../store';
import { fill, text } from '../text';
import { Icon } from './icons';
import { Keys } from './keys';

const SLOTS: Slot[] = [0, 1, 'pad'];

interface Place {
  action: Action;
  slot: Slot;
}

export function ControlsPage({ controls, seat }: { controls: Controls; seat: Seat }) {
  const bindings = useStore(keymap);
  const [asked, setAsked] = useState<Place>();
  const [news, setNews] = useState('');
  const words = text.page.controls;
  const finish = (outcome: string) => {
    setAsked(undefined);
    setNews(outcome);
  };

  useLayoutEffect(() => {
    if (!asked) return;
    controls.capture = (control) => {
      const isKey = typeof control === 'string';
      if (control === 'Escape' || (!isKey && isReserved(control))) finish('');
      else if (control === 'Delete') finish(rebind(asked));
      else if (isKey === (asked.slot === 'pad')) return;
      else if (isReserved(control)) setNews(fill(words.reserved, { key: nameOf(control) }));
      else finish(rebind(asked, control));
    };
    return () => {
      controls.capture = undefined;
    };
  }, [asked]);

  const slotButton = (action: Action, slot: Slot) => {
    const control = slot === 'pad' ? bindings[action].pad : bindings[action].keys[slot];
    const isAsked = asked?.action === action && asked.slot === slot;
    const names = {
      action: words.actions[action],
      slot: words.slots[slot],
      key: control ? nameOf(control) : words.none,
    };
    const ask = () => {
      setAsked({ action, slot });
      setNews(fill(slot === 'pad' ? words.press_button : words.press_key, names));
    };
    return (
      <button
        type="button"
        class={isAsked ? 'asked' : control ? 'bound' : undefined}
        aria-label={fill(words.change, names)}
        onClick={ask}
        onBlur={() => isAsked && finish('')}
      >
        {isAsked ? '…' : control ? names.key : '+'}
      </button>
    );
  };
  const reset = () => {
    keymap.reset();
    finish(words.were_reset);
  };

  return (
    <>
      <header class="remap">
        <p role="status">{news || words.how}</p>
        <button type="button" onClick={reset}>
          {words.reset}
        </button>
      </header>
      <table class="controls">
        <thead>
          <tr>
            <th scope="col">{words.action}</th>
            {SLOTS.map((slot) => (
              <th key={slot} scope="col">
                {words.slots[slot]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {REMAPPABLE.filter((action) => worksIn(seat, action)).map((action) => (
            <tr key={action}>
              <th scope="row">
                {words.actions[action]}
                {bindings[action].keys.length === 0 && (
                  <em>
                    <Icon name="caution" /> {words.no_key}
                  </em>
                )}
              </th>
              {SLOTS.map((slot) => (
                <td key={slot}>{slotButton(action, slot)}</td>
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">{words.actions.menu}</th>
            <td colSpan={2}>
              <Keys control="menu" device="keyboard" />
            </td>
            <td>
              <Keys control="menu" device="pad" />
            </td>
          </tr>
        </tbody>
      </table>
      <small>{words.pointer}</small>
    </>
  );
}

function nameOf(control: string | PadControl): string {
  return typeof control === 'string' ? keyLabel(control) : padLabel(control, true);
}

/** Returns what happened, in words. */
function rebind({ action, slot }: Place, control?: string | PadControl): string {
  const words = text.page.controls;
  const old = slot === 'pad' ? keymap.value[action].pad : keymap.value[action].keys[slot];
  const other = keymap.bind(action, slot, control);
  const names = { action: words.actions[action], key: control ? nameOf(control) : '' };
  if (!other) return fill(control ? words.bound : words.cleared, names);
  return fill(old ? words.swapped : words.taken, {
    ...names,
    other: words.actions[other],
    old: old ? nameOf(old) : '',
  });
}
