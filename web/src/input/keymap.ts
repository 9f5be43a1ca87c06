// The bindings in use, as a person has changed them. Devices, hints and the controls page all read them here.

import { Store } from '../store';
import { loadRecord, saveRecord } from '../stored';
import { ACTIONS, type Action, type Binding, DEFAULT_BINDINGS, isSameControl, meet, type PadControl } from './bindings';

type Bindings = Record<Action, Binding>;
type Control = string | PadControl;

/** One of an action's two keys, or its place on the pad. */
export type Slot = 0 | 1 | 'pad';

const KEY = 'skidpad.controls';
const VERSION = 1;
/** These open the menu, work it, or belong to the browser. */
const RESERVED_KEYS = /^(Escape|Tab|(Numpad)?Enter|(Control|Alt|Meta)(Left|Right)|F\d+|Unidentified|)$/;

/** The menu's own never change. */
export const REMAPPABLE: Action[] = ACTIONS.filter((action) => action !== 'menu');

export function isReserved(control: string | PadControl): boolean {
  return typeof control === 'string' ? RESERVED_KEYS.test(control) : isSameControl(control, DEFAULT_BINDINGS.menu.pad);
}

class Keymap extends Store<Bindings> {
  constructor() {
    super(restore(loadRecord(KEY, VERSION)));
  }

  /** Without a control it clears the slot. Returns the action that had the control, which gets the slot's old one. */
  bind(action: Action, slot: Slot, control?: string | PadControl): Action | undefined {
    const bindings = structuredClone(this.value);
    const other = assign(bindings, action, slot, control);
    this.keep(bindings);
    return other === action ? undefined : other;
  }

  reset() {
    this.keep(DEFAULT_BINDINGS);
  }

  private keep(bindings: Bindings) {
    this.set(bindings);
    const changed = REMAPPABLE.filter((it) => JSON.stringify(bindings[it]) !== JSON.stringify(DEFAULT_BINDINGS[it]));
    saveRecord(KEY, VERSION, Object.fromEntries(changed.map((action) => [action, bindings[action]])));
  }
}

function assign(bindings: Bindings, action: Action, slot: Slot, control?: Control): Action | undefined {
  const held = (it: Action): Control[] => (slot === 'pad' ? [bindings[it].pad ?? []].flat() : bindings[it].keys);
  const holds = (it: Action, wanted?: Control) => held(it).some((own) => isSame(own, wanted));
  const replace = (it: Action, by: (own: Control) => Control | undefined) => {
    const controls = held(it).map(by);
    if (slot === 'pad') bindings[it].pad = controls[0] as PadControl | undefined;
    else bindings[it].keys = controls.filter((own) => typeof own === 'string');
  };
  const old = held(action)[slot === 'pad' ? 0 : slot];
  const others = ACTIONS.filter((it) => meet(it, action) && holds(it, control));
  // One that gets the old control must not find an action of the other seat on it: that one follows to the new.
  const followers = ACTIONS.filter((it) => !meet(it, action) && holds(it, old) && others.some((by) => meet(it, by)));
  for (const it of others) replace(it, (own) => (isSame(own, control) ? old : own));
  for (const it of followers) replace(it, (own) => (isSame(own, old) ? control : own));
  if (slot === 'pad') bindings[action].pad = typeof control === 'string' ? undefined : control;
  else bindings[action].keys[slot] = typeof control === 'string' ? control : '';
  bindings[action].keys = bindings[action].keys.filter(Boolean);
  return others[0];
}

function isSame(a: Control, b?: Control): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : isSameControl(a, b);
}

/** Saved bindings win over the defaults; what makes no sense in them is left out. */
function restore(saved: Record<string, unknown>): Bindings {
  const bindings: Bindings = structuredClone(DEFAULT_BINDINGS);
  for (const action of REMAPPABLE) {
    const { keys, pad } = { ...(saved[action] as { keys?: unknown; pad?: unknown }) };
    if (!Array.isArray(keys)) continue;
    bindings[action] = { keys: [] };
    for (const key of keys.filter((key) => typeof key === 'string' && !isReserved(key)).slice(0, 2)) {
      assign(bindings, action, bindings[action].keys.length === 0 ? 0 : 1, key);
    }
    if (isPadControl(pad) && !isReserved(pad)) assign(bindings, action, 'pad', pad);
  }
  return bindings;
}

function isPadControl(value: unknown): value is PadControl {
  const { button, axis, sign } = { ...(value as Record<string, unknown>) };
  return button === undefined ? Number.isInteger(axis) && (sign === 1 || sign === -1) : Number.isInteger(button);
}

export const keymap = new Keymap();
