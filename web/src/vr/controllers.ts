// Reads two tracked controllers as a device: their buttons and sticks, and the handlebar that they make.

import type { Calibrator } from '../generated/types/Calibrator';
import type { Controller } from '../generated/types/Controller';
import type { Grips } from '../generated/types/Grips';
import type { Levers } from '../generated/types/Levers';
import { Handlebar } from '../generated/wasm/skidpad';
import { ACTIONS, type Action, MENU_MOVES, worksIn } from '../input/bindings';
import type { DeviceListener, Mode, Source } from '../input/device';
import { vr } from '.';
import { BINDINGS, BY_SEAT, type Control, IN_MENUS, IN_PLAYBACK } from './bindings';
import type { Hand } from './hands';
import { preferences } from './preferences';

/** A control counts as pressed from here on, which a stick that steers does not reach sideways. */
const PRESSED = 0.8;
/** Below this it has been let go. */
const LET_GO = 0.2;
/** Tracking that is lost for less than this, s, leaves the steering where it was. */
const GLITCH = 0.5;

type Reading = Record<Control, number>;

export class Controllers implements Source {
  /** Mounted bars on a vehicle that is steered like them turn its own degree for degree. All else asks as a stick does. */
  levers: Levers | null = null;
  private handlebar?: Handlebar;
  /** What that was made from. */
  private madeFrom = '';
  private reading: Partial<Reading> = {};
  private readonly down = new Set<Control>();
  /** Controls that were held for something else. They do nothing until they have been let go. */
  private readonly spent = new Set<Control>();
  private mode?: Mode;
  private steer = { value: 0, at: -Infinity };

  constructor(
    private readonly listener: DeviceListener,
    private readonly recenter: () => void,
  ) {}

  strength(action: Action): number {
    const control = BINDINGS[action];
    const value = control && !this.spent.has(control) ? (this.reading[control] ?? 0) : 0;
    const side = this.mode !== 'ride' || this.levers ? 0 : action === 'left' ? 1 : action === 'right' ? -1 : 0;
    return Math.min(1, value + Math.max(0, side * this.steer.value));
  }

  release() {
    for (const control of this.held(LET_GO)) this.spent.add(control);
  }

  /** `hands` are the left and the right one. A trigger that `isClicking` works no lever. */
  read(hands: Hand[], isClicking: boolean, seconds: number) {
    const pair = JSON.stringify(hands.map(({ pose, trigger }): Controller => ({ pose, trigger })));
    const { steer, lock, throttle, brake }: Grips = JSON.parse(this.bars().read(pair));
    const [left, right] = hands;
    this.reading = {
      throttle,
      brake,
      a: right.primary,
      b: right.secondary,
      x: left.primary,
      y: left.secondary,
      left_click: left.click,
      right_click: right.click,
      left_left: Math.max(0, -left.stick[0]),
      left_right: Math.max(0, left.stick[0]),
      left_up: Math.max(0, -left.stick[1]),
      left_down: Math.max(0, left.stick[1]),
      right_left: Math.max(0, -right.stick[0]),
      right_right: Math.max(0, right.stick[0]),
      right_up: Math.max(0, -right.stick[1]),
      right_down: Math.max(0, right.stick[1]),
    };
    // A wand has no buttons but its touchpad.
    if (right.isWand) Object.assign(this.reading, { b: right.click, right_click: 0 });
    if (left.isWand) Object.assign(this.reading, { a: left.click, left_click: 0 });

    const mode = this.listener.mode();
    if (mode !== this.mode) this.release();
    this.mode = mode;
    if (isClicking) for (const lever of ['throttle', 'brake'] as const) this.spent.add(lever);
    const held = this.held(LET_GO);
    for (const set of [this.spent, this.down]) for (const it of set) if (!held.includes(it)) set.delete(it);
    const presses = this.held(PRESSED).filter((control) => !this.down.has(control));
    for (const control of presses) this.down.add(control);

    this.follow(steer, seconds, left.isThere || right.isThere);
    const isDirect = preferences.value.steering === 'mounted' && mode === 'ride' && this.listener.seat() === 'open';
    this.levers = isDirect ? { angle: this.steer.value * lock, reach: lock } : null;
    if (held.length > 0) this.listener.changed('vr');
    if (vr.value.calibration) this.learn(pair, presses);
    else this.press(presses, mode);
  }

  calibrate() {
    this.bars().calibrate(JSON.stringify(this.mounting));
    vr.update({ calibration: { step: 'throttle', was_refused: false } });
  }

  dispose() {
    this.handlebar?.free();
  }

  private get mounting() {
    return preferences.value.steering === 'mounted' ? 'mounted' : 'held';
  }

  private bars(): Handlebar {
    const { mounting } = this;
    const stored = preferences.value[mounting];
    if (!this.handlebar || this.madeFrom !== mounting + stored) {
      this.handlebar?.free();
      this.handlebar = new Handlebar(JSON.stringify(mounting), stored);
      this.madeFrom = mounting + stored;
    }
    return this.handlebar;
  }

  private held(from: number): Control[] {
    return (Object.keys(this.reading) as Control[]).filter((control) => (this.reading[control] ?? 0) >= from);
  }

  private follow(steer: number | null, seconds: number, isAnyThere: boolean) {
    const byStick = preferences.value.steering === 'stick';
    if (steer !== null || byStick) this.steer = { value: byStick ? 0 : (steer ?? 0), at: seconds };
    const isLost = seconds - this.steer.at > GLITCH;
    if (isLost) this.steer.value = 0;
    const isOutOfSight = isLost && isAnyThere && this.mode === 'ride';
    if (isOutOfSight !== Boolean(vr.value.isOutOfSight)) vr.update({ isOutOfSight });
  }

  private learn(pair: string, presses: Control[]) {
    const calibration: Calibrator = JSON.parse(this.bars().watch(pair));
    if (calibration.step === 'done') preferences.choose({ [this.mounting]: this.bars().stored() });
    if (calibration.step === 'done' || presses.includes(IN_MENUS.close)) vr.update({ calibration: undefined });
    else if (JSON.stringify(calibration) !== JSON.stringify(vr.value.calibration)) vr.update({ calibration });
  }

  private press(presses: Control[], mode: Mode) {
    if (presses.includes('right_click')) this.recenter();
    for (const move of MENU_MOVES.filter((it) => presses.includes(IN_MENUS[it]))) {
      if (mode === 'menu' || (mode === 'playback' && move === 'accept')) this.listener.moved(move);
    }
    const seat = this.listener.seat();
    const bindings = mode === 'ride' ? { ...BINDINGS, ...BY_SEAT[seat] } : mode === 'playback' ? IN_PLAYBACK : {};
    for (const action of ACTIONS) {
      const control = bindings[action];
      if (control && presses.includes(control) && worksIn(seat, action)) this.listener.pressed(action);
    }
  }
}
