// Reads gamepads as they are. Dead zones and response curves are the simulator's.

import {
  ACTIONS,
  type Action,
  bindingOf,
  type DeviceListener,
  MENU_MOVES,
  menuBindings,
  type PadControl,
} from './bindings';

/** A control counts as pressed from here on. */
const PRESSED = 0.5;
/** A control that moves this far shows that the pad is in someone's hands; a drifting stick does not. */
const TOUCHED = 0.2;

interface Reading {
  buttons: number[];
  axes: number[];
}

const AT_REST: Reading = { buttons: [], axes: [] };

export class Pads {
  /** The pad that was touched last. */
  private index: number | undefined;
  private reading = AT_REST;
  /** Each pad as it was when last touched. */
  private readonly marks = new Map<number, Reading>();
  /** Buttons that were down in a menu. They do nothing in the ride until they have been let go. */
  private readonly spent = new Set<number>();

  constructor(private readonly listener: DeviceListener) {}

  value(action: Action): number {
    const control = bindingOf(action).pad;
    return !control || ('button' in control && this.spent.has(control.button)) ? 0 : read(this.reading, control);
  }

  /** Returns whether the pad in use is still there. */
  poll(): boolean {
    const before = this.reading;
    this.reading = AT_REST;
    for (const pad of connected()) {
      const reading = { buttons: pad.buttons.map((button) => button.value), axes: [...pad.axes] };
      // The axes of an unknown device, such as pedals, may rest anywhere.
      const mark = this.marks.get(pad.index) ?? (pad.mapping === 'standard' ? AT_REST : reading);
      const touched = differ(reading.buttons, mark.buttons) || differ(reading.axes, mark.axes);
      this.marks.set(pad.index, touched ? reading : mark);
      if (touched) this.index = pad.index;
      if (pad.index === this.index) this.reading = reading;
      if (touched) this.announce(before);
    }
    for (const button of this.spent) if (read(this.reading, { button }) < TOUCHED) this.spent.delete(button);
    this.findPresses(before);
    return this.reading !== AT_REST;
  }

  private announce(before: Reading) {
    if (this.listener.inMenu()) {
      this.reading.buttons.forEach((value, button) => {
        if (value >= PRESSED && read(before, { button }) < PRESSED) this.spent.add(button);
      });
    }
    this.listener.changed('pad');
  }

  private findPresses(before: Reading) {
    const pressed = (control?: PadControl) =>
      control && read(this.reading, control) >= PRESSED && read(before, control) < PRESSED;
    if (this.listener.inMenu()) {
      const move = MENU_MOVES.find((candidate) => menuBindings[candidate].pad.some(pressed));
      if (move) this.listener.moved(move);
    } else {
      for (const action of ACTIONS) if (pressed(bindingOf(action).pad)) this.listener.pressed(action);
    }
  }
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Missing on an insecure origin, and forbidden in some frames.
    return [];
  }
}

function read(reading: Reading, control: PadControl): number {
  if ('button' in control) return reading.buttons[control.button] ?? 0;
  return Math.max(0, (reading.axes[control.axis] ?? 0) * control.sign);
}

function differ(values: number[], marks: number[]): boolean {
  return values.some((value, index) => Math.abs(value - (marks[index] ?? 0)) > TOUCHED);
}
