// Reads gamepads as they are. Dead zones and response curves are the simulator's.

import { ACTIONS, type Action, isSameControl, MENU_MOVES, menuBindings, type PadControl, worksIn } from './bindings';
import type { DeviceListener, Source } from './device';
import { keymap } from './keymap';

/** A control counts as pressed from here on. */
const PRESSED = 0.5;
/** A control that moves this far shows that the pad is in someone's hands; a drifting stick does not. */
const TOUCHED = 0.2;

interface Reading {
  buttons: number[];
  axes: number[];
}

const AT_REST: Reading = { buttons: [], axes: [] };

export class Pads implements Source {
  /** The pad that was touched last. */
  private index: number | undefined;
  private reading = AT_REST;
  /** Each pad as it was when last touched, and when first seen. */
  private readonly marks = new Map<number, Reading>();
  private readonly rests = new Map<number, Reading>();
  /** Controls that were held for something else. They do nothing until they have been let go. */
  private spent: PadControl[] = [];

  constructor(
    private readonly listener: DeviceListener,
    private readonly isWheel: (pad: Gamepad) => boolean,
  ) {}

  /** The pad that was touched last, even if it has become a wheel since. */
  get isPluggedIn(): boolean {
    return connected().some(({ index }) => index === this.index);
  }

  strength(action: Action): number {
    const control = keymap.value[action].pad;
    return !control || this.spent.some((it) => isSameControl(it, control)) ? 0 : read(this.reading, control);
  }

  release() {
    this.spent = this.controls().filter((control) => read(this.reading, control) >= TOUCHED);
  }

  /** Returns whether the pad in use is still there. */
  poll(): boolean {
    const before = this.reading;
    this.reading = AT_REST;
    let isTouched = false;
    for (const pad of connected().filter((it) => !this.isWheel(it))) {
      const reading = { buttons: pad.buttons.map((button) => button.value), axes: [...pad.axes] };
      // The axes of an unknown device, such as pedals, may rest anywhere.
      const rest = this.rests.get(pad.index) ?? (pad.mapping === 'standard' ? AT_REST : reading);
      const mark = this.marks.get(pad.index) ?? rest;
      const touched = differ(reading.buttons, mark.buttons) || differ(reading.axes, mark.axes);
      this.rests.set(pad.index, rest);
      this.marks.set(pad.index, touched ? reading : mark);
      if (touched) this.index = pad.index;
      if (pad.index === this.index) this.reading = reading;
      isTouched ||= touched;
    }
    this.spent = this.spent.filter((control) => read(this.reading, control) >= TOUCHED);
    this.findPresses(before);
    if (isTouched) this.listener.changed('pad');
    return this.reading !== AT_REST;
  }

  private findPresses(before: Reading) {
    const isPressed = (control?: PadControl) =>
      control && read(this.reading, control) >= PRESSED && read(before, control) < PRESSED;
    const mode = this.listener.mode();
    const presses = mode === 'menu' || mode === 'playback' ? this.controls().filter(isPressed) : [];
    const move = MENU_MOVES.find((candidate) => menuBindings[candidate].pad.some(isPressed));
    const capture = this.listener.capture();
    if (capture) {
      if (presses.length > 0) capture(presses[0]);
    } else if (mode === 'menu' || (mode === 'playback' && move === 'accept')) {
      this.spent.push(...presses.filter((control) => 'button' in control));
      if (move) this.listener.moved(move);
    } else if (mode !== 'away') {
      const seat = this.listener.seat();
      for (const action of ACTIONS) {
        if (worksIn(seat, action) && isPressed(keymap.value[action].pad)) this.listener.pressed(action);
      }
    }
  }

  /** All that the pad in use has. An axis that rests at one end is a pedal. */
  private controls(): PadControl[] {
    const rests = this.rests.get(this.index ?? -1)?.axes ?? [];
    const ofAxis = (_: number, axis: number): PadControl[] =>
      Math.abs(rests[axis] ?? 0) > 1 - TOUCHED
        ? [{ axis, sign: rests[axis] > 0 ? -1 : 1, whole: true }]
        : ([1, -1] as const).map((sign) => ({ axis, sign }));
    return [...this.reading.buttons.map((_, button) => ({ button })), ...this.reading.axes.flatMap(ofAxis)];
  }
}

export function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Missing on an insecure origin, and forbidden in some frames.
    return [];
  }
}

function read(reading: Reading, control: PadControl): number {
  if ('button' in control) return reading.buttons[control.button] ?? 0;
  const value = reading.axes[control.axis];
  if (value === undefined) return 0;
  return control.whole ? (value * control.sign + 1) / 2 : Math.max(0, value * control.sign);
}

function differ(values: number[], marks: number[]): boolean {
  return values.some((value, index) => Math.abs(value - (marks[index] ?? 0)) > TOUCHED);
}
