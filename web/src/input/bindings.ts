// Which key and which button does what, until a person changes it.

/** A button of the standard gamepad layout, or one half of an axis. A pedal uses its `whole` axis. */
export type PadControl = { button: number } | { axis: number; sign: 1 | -1; whole?: boolean };

export interface Binding {
  /** `KeyboardEvent.code`: a key's place, whatever the layout prints on it. */
  keys: string[];
  pad?: PadControl;
}

export const DEFAULT_BINDINGS = {
  forward: { keys: ['KeyW', 'ArrowUp'], pad: { button: 7 } },
  back: { keys: ['KeyS', 'ArrowDown'], pad: { button: 6 } },
  left: { keys: ['KeyA', 'ArrowLeft'], pad: { axis: 0, sign: -1 } },
  right: { keys: ['KeyD', 'ArrowRight'], pad: { axis: 0, sign: 1 } },
  brake: { keys: ['Space'], pad: { button: 0 } },
  brake_front: { keys: ['KeyZ'], pad: { button: 5 } },
  brake_rear: { keys: ['KeyX'], pad: { button: 4 } },
  lever: { keys: ['KeyZ'] },
  pedal: { keys: ['KeyX'], pad: { button: 12 } },
  hang_left: { keys: ['KeyJ'], pad: { axis: 2, sign: -1 } },
  hang_right: { keys: ['KeyL'], pad: { axis: 2, sign: 1 } },
  lean_left: { keys: ['KeyQ', 'KeyJ'], pad: { axis: 2, sign: -1 } },
  lean_right: { keys: ['KeyE', 'KeyL'], pad: { axis: 2, sign: 1 } },
  lean_forward: { keys: ['KeyI'], pad: { axis: 3, sign: -1 } },
  lean_back: { keys: ['KeyK'], pad: { axis: 3, sign: 1 } },
  handbrake: { keys: ['KeyX'], pad: { axis: 3, sign: 1 } },
  shift_up: { keys: ['KeyE'], pad: { button: 5 } },
  shift_down: { keys: ['KeyQ'], pad: { button: 4 } },
  manual: { keys: ['KeyB'] },
  cruise: { keys: ['KeyY'] },
  cruise_faster: { keys: ['Equal'] },
  cruise_slower: { keys: ['Minus'] },
  cruise_gap: { keys: ['Digit0'] },
  clutch: { keys: ['KeyZ'], pad: { axis: 3, sign: -1 } },
  starter: { keys: ['KeyI'], pad: { button: 10 } },
  four_wheel_drive: { keys: ['KeyG'], pad: { button: 12 } },
  faster: { keys: ['KeyE'], pad: { button: 5 } },
  slower: { keys: ['KeyQ'], pad: { button: 4 } },
  mast_left: { keys: ['KeyJ'], pad: { axis: 2, sign: -1 } },
  mast_right: { keys: ['KeyL'], pad: { axis: 2, sign: 1 } },
  mast_up: { keys: ['KeyI'], pad: { axis: 3, sign: -1 } },
  mast_down: { keys: ['KeyK'], pad: { axis: 3, sign: 1 } },
  tank_steering: { keys: ['KeyG'], pad: { button: 12 } },
  leveling: { keys: ['KeyB'], pad: { button: 10 } },
  signal_left: { keys: ['BracketLeft'] },
  signal_right: { keys: ['BracketRight'] },
  dialog_next: { keys: ['Semicolon', 'PageDown'] },
  dialog_previous: { keys: ['Backslash', 'PageUp'] },
  dialog_select: { keys: ['Quote', 'End'] },
  detect: { keys: ['Slash'] },
  rewind: { keys: ['KeyR'], pad: { button: 2 } },
  reset: { keys: ['Backspace'], pad: { button: 1 } },
  retry: { keys: ['KeyT'], pad: { button: 8 } },
  helmet: { keys: ['Digit1'], pad: { button: 10 } },
  belt: { keys: ['Digit2'] },
  passenger: { keys: ['Digit3'] },
  lights: { keys: ['Digit4'] },
  camera: { keys: ['KeyC'], pad: { button: 3 } },
  look_left: { keys: ['Comma'], pad: { button: 14 } },
  look_right: { keys: ['Period'], pad: { button: 15 } },
  forces: { keys: ['KeyF'], pad: { button: 13 } },
  rigging: { keys: ['KeyO'] },
  panel: { keys: ['KeyV'] },
  switch_vehicle: { keys: ['KeyU'] },
  tidy: { keys: ['KeyN'] },
  mute: { keys: ['KeyM'] },
  pause: { keys: ['KeyP'], pad: { button: 11 } },
  help: { keys: ['KeyH'] },
  menu: { keys: ['Escape'], pad: { button: 9 } },
} satisfies Record<string, Binding>;

export type Action = keyof typeof DEFAULT_BINDINGS;
export const ACTIONS = Object.keys(DEFAULT_BINDINGS) as Action[];

/** Where a person sits; a saddle is on two wheels, and a remote drives a rover. Actions that have no seat in common may share their keys. */
const SEATS = ['open', 'cabin', 'saddle', 'remote'] as const;
export type Seat = (typeof SEATS)[number];

/** The seats of each action that does not work in all. */
const ONLY: [Seat[], Action[]][] = [
  [['open'], ['brake_front', 'brake_rear', 'lean_left', 'lean_right', 'passenger']],
  [['cabin'], ['handbrake', 'clutch', 'starter']],
  // The quad's own share their keys and buttons with the gears.
  [['saddle'], ['lever', 'pedal', 'hang_left', 'hang_right']],
  [['remote'], ['faster', 'slower', 'mast_left', 'mast_right', 'mast_up', 'mast_down', 'tank_steering', 'leveling']],
  [
    ['open', 'saddle'],
    ['lean_forward', 'lean_back', 'helmet'],
  ],
  [
    ['cabin', 'saddle'],
    ['shift_up', 'shift_down', 'manual', 'cruise', 'cruise_faster', 'cruise_slower', 'cruise_gap'],
  ],
  [
    ['cabin', 'saddle'],
    ['signal_left', 'signal_right'],
  ],
  [
    ['open', 'cabin'],
    ['four_wheel_drive', 'belt'],
  ],
];

export function worksIn(seat: Seat, action: Action): boolean {
  return ONLY.every(([seats, actions]) => seats.includes(seat) || !actions.includes(action));
}

/** Whether there is a seat in which both work. */
export function meet(a: Action, b: Action): boolean {
  return SEATS.some((seat) => worksIn(seat, a) && worksIn(seat, b));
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

export function isSameControl(a?: PadControl, b?: PadControl): boolean {
  if (!a || !b) return false;
  if ('button' in a) return 'button' in b && a.button === b.button;
  return 'axis' in b && a.axis === b.axis && a.sign === b.sign;
}
