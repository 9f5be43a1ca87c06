// The bindings in use, as a person has changed them. Devices, hints and the controls page all read them here.

import { Store } from '../store';
import { loadRecord, saveRecord } from '../stored';
import { ACTIONS, type Action, type Binding, DEFAULT_BINDINGS, isSameControl, type PadControl } from './bindings';

type Bindings = Record<Action, Binding>;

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

function assign(bindings: Bindings, action: Action, slot: Slot, control?: string | PadControl): Action | undefined {
  const mine = bindings[action];
  if (slot === 'pad') {
    const pad = typeof control === 'string' ? undefined : control;
    const other = ACTIONS.find((it) => isSameControl(bindings[it].pad, pad));
    if (other) bindings[other].pad = mine.pad;
    mine.pad = pad;
    return other;
  }
  const key = typeof control === 'string' ? control : '';
  const other = ACTIONS.find((it) => bindings[it].keys.includes(key));
  const old = mine.keys[slot];
  if (other) bindings[other].keys = bindings[other].keys.map((code) => (code === key ? old : code));
  mine.keys[slot] = key;
  for (const binding of Object.values(bindings)) binding.keys = binding.keys.filter(Boolean);
  return other;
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
