// Turns whichever device is in use into commands.

import type { Command } from '../generated/types/Command';
import type { Input } from '../generated/types/Input';
import { Store } from '../store';
import { type Action, worksIn } from './bindings';
import type { Capture, Device, DeviceListener, Mode, Source } from './device';
import { Pads } from './gamepad';
import { Keyboard } from './keyboard';
import { Fingers } from './touch';
import { Wheel } from './wheel';

/** Between readings of the pads, ms. They have a timer of their own, so that slow drawing does not delay them. */
const POLL_PERIOD = 12;
/** While a look key is held, rad/s. */
const LOOK_RATE = 2;
/** A stick that scrubs or orbits counts from here on. */
const DEAD_ZONE = 0.25;

interface Listener extends Pick<DeviceListener, 'mode' | 'seat' | 'pressed' | 'moved'> {
  send(command: Command): void;
  /** Steering in a playback: seconds for which it was held to the right, or the left if negative; 0 once let go. */
  scrubbed(seconds: number): void;
  padLost(): void;
  /** Whether a pad's stick is the torque on a handlebar. */
  steersRaw(): boolean;
}

export class Controls {
  /** The one that was touched last. */
  readonly device = new Store<Device>(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  readonly fingers: Fingers;
  readonly wheel: Wheel;
  capture?: Capture;
  private readonly pads: Pads;
  /** A headset's controllers come and go. */
  readonly sources: Record<Exclude<Device, 'vr'>, Source> & { vr?: Source };
  readonly ofDevices: DeviceListener;
  private mode: Mode = 'menu';
  private sent = { input: '', rewind: false };
  private polled = performance.now();

  constructor(private readonly listener: Listener) {
    const ofDevices: DeviceListener = {
      ...listener,
      capture: () => this.capture,
      changed: (device) => {
        this.device.set(device);
        this.flush();
      },
    };
    this.ofDevices = ofDevices;
    this.fingers = new Fingers(ofDevices);
    this.wheel = new Wheel(listener);
    this.pads = new Pads(ofDevices, (pad) => this.wheel.claims(pad));
    this.sources = { keyboard: new Keyboard(ofDevices), pad: this.pads, touch: this.fingers };
    // A release goes to whichever window has the focus by then.
    addEventListener('blur', () => {
      this.sources.keyboard.release();
      this.fingers.release();
      this.flush();
    });
    setInterval(() => this.poll(), POLL_PERIOD);
  }

  poll() {
    this.wheel.poll();
    if (!this.pads.poll() && this.device.value === 'pad') {
      this.device.set('keyboard');
      if (!this.pads.isPluggedIn) this.listener.padLost();
    }
    this.flush();

    const now = performance.now();
    const seconds = Math.min(0.1, (now - this.polled) / 1000);
    this.polled = now;
    if (this.mode !== 'ride' && this.mode !== 'playback') return;
    const inPlayback = (more: Action, less: Action) => {
      const value = this.mode === 'playback' ? this.between(more, less) : 0;
      return Math.abs(value) > DEAD_ZONE ? value : 0;
    };
    const yaw = this.between('look_left', 'look_right') + inPlayback('lean_left', 'lean_right');
    const pitch = inPlayback('lean_back', 'lean_forward');
    const turn = LOOK_RATE * seconds;
    if (yaw || pitch) this.listener.send({ type: 'orbit', yaw: yaw * turn, pitch: pitch * turn });
    this.listener.scrubbed(inPlayback('right', 'left') * seconds);
  }

  /** A new host has heard nothing yet. */
  forgetSent() {
    this.sent = { input: '', rewind: false };
  }

  private strength(action: Action): number {
    return worksIn(this.listener.seat(), action) ? (this.sources[this.device.value]?.strength(action) ?? 0) : 0;
  }

  private between(more: Action, less: Action): number {
    return this.strength(more) - this.strength(less);
  }

  private flush() {
    const mode = this.listener.mode();
    // The steering that was held into a crash must not scrub its debrief.
    if (mode === 'playback' && this.mode !== mode) for (const source of Object.values(this.sources)) source.release();
    this.mode = mode;

    const held = (action: Action) => (mode === 'ride' ? this.strength(action) : 0);
    const input: Input = {
      analog: this.device.value !== 'keyboard',
      raw_steering: this.device.value === 'pad' && this.listener.steersRaw(),
      forward: held('forward'),
      back: held('back'),
      brake_front: Math.max(held('brake'), held('brake_front'), held('lever')),
      brake_rear: Math.max(held('brake'), held('brake_rear'), held('pedal')),
      steer: held('left') - held('right'),
      // What leans a rider turns a mast.
      lean:
        held('mast_left') -
        held('mast_right') +
        held('lean_left') -
        held('lean_right') +
        held('hang_left') -
        held('hang_right'),
      lean_forward: held('mast_up') - held('mast_down') + held('lean_forward') - held('lean_back'),
      handbrake: held('handbrake'),
      clutch: held('clutch'),
      starter: held('starter') > 0.5,
    };
    const rewind = held('rewind') > 0.5 || (mode === 'ride' && this.wheel.isRewinding);
    const now = { input: JSON.stringify(input), rewind };
    if (now.input !== this.sent.input) this.listener.send({ type: 'input', input });
    if (now.rewind !== this.sent.rewind) this.listener.send({ type: 'rewind', held: now.rewind });
    this.sent = now;
  }
}
