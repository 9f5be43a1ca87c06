// Which key and which button does what. Devices, hints and the controls sheet all read this table.

/** A button of the standard gamepad layout, or one half of an axis. */
export type PadControl = { button: number } | { axis: number; sign: 1 | -1 };

export interface Binding {
  /** `KeyboardEvent.code`: a key's place, whatever the layout prints on it. */
  keys: string[];
  pad?: PadControl;
}

export const bindings = {
  forward: { keys: ['KeyW', 'ArrowUp'], pad: { button: 7 } },
  back: { keys: ['KeyS', 'ArrowDown'], pad: { button: 6 } },
  left: { keys: ['KeyA', 'ArrowLeft'], pad: { axis: 0, sign: -1 } },
  right: { keys: ['KeyD', 'ArrowRight'], pad: { axis: 0, sign: 1 } },
  brake: { keys: ['Space'], pad: { button: 0 } },
  brake_front: { keys: ['KeyZ'], pad: { button: 5 } },
  brake_rear: { keys: ['KeyX'], pad: { button: 4 } },
  lean_left: { keys: ['KeyQ', 'KeyJ'], pad: { axis: 2, sign: -1 } },
  lean_right: { keys: ['KeyE', 'KeyL'], pad: { axis: 2, sign: 1 } },
  lean_forward: { keys: ['KeyI'], pad: { axis: 3, sign: -1 } },
  lean_back: { keys: ['KeyK'], pad: { axis: 3, sign: 1 } },
  four_wheel_drive: { keys: ['KeyG'], pad: { button: 12 } },
  rewind: { keys: ['KeyR'], pad: { button: 2 } },
  reset: { keys: ['Backspace'], pad: { button: 1 } },
  retry: { keys: ['KeyT'], pad: { button: 8 } },
  camera: { keys: ['KeyC'], pad: { button: 3 } },
  look_left: { keys: ['Comma'], pad: { button: 14 } },
  look_right: { keys: ['Period'], pad: { button: 15 } },
  forces: { keys: ['KeyF'], pad: { button: 13 } },
  pause: { keys: ['KeyP'], pad: { button: 11 } },
  help: { keys: ['KeyH'] },
  menu: { keys: ['Escape'], pad: { button: 9 } },
} satisfies Record<string, Binding>;

export type Action = keyof typeof bindings;
export type Device = 'keyboard' | 'pad';
export const ACTIONS = Object.keys(bindings) as Action[];

export function bindingOf(action: Action): Binding {
  return bindings[action];
}

export type MenuMove = 'up' | 'down' | 'left' | 'right' | 'accept' | 'close';

/** Menus are not remappable, so that there is always a way back. */
export const menuBindings: Record<MenuMove, { keys: string[]; pad: PadControl[] }> = {
  up: { keys: ['ArrowUp'], pad: [{ button: 12 }, { axis: 1, sign: -1 }] },
  down: { keys: ['ArrowDown'], pad: [{ button: 13 }, { axis: 1, sign: 1 }] },
  left: { keys: ['ArrowLeft'], pad: [{ button: 14 }, { axis: 0, sign: -1 }] },
  right: { keys: ['ArrowRight'], pad: [{ button: 15 }, { axis: 0, sign: 1 }] },
  accept: { keys: [], pad: [{ button: 0 }] },
  close: { keys: ['Escape'], pad: [{ button: 1 }, { button: 9 }] },
};
export const MENU_MOVES = Object.keys(menuBindings) as MenuMove[];

/** What a device tells. */
export interface DeviceListener {
  inMenu(): boolean;
  /** A person touched this device; what is held may have changed. */
  changed(device: Device): void;
  pressed(action: Action): void;
  moved(move: MenuMove): void;
}
