// Turns whichever device is in use into commands.

import type { Command } from '../generated/types/Command';
import type { Input } from '../generated/types/Input';
import { Store } from '../store';
import type { Action, Device, DeviceListener } from './bindings';
import { Pads } from './gamepad';
import { Keyboard } from './keyboard';

/** Between readings of the pads, ms. They have a timer of their own, so that slow drawing does not delay them. */
const POLL_PERIOD = 12;
/** While a look key is held, rad/s. */
const LOOK_RATE = 2;

export class Controls {
  /** The one that was touched last. */
  readonly device = new Store<Device>('keyboard');
  private readonly keyboard: Keyboard;
  private readonly pads: Pads;
  private sent = { input: '', rewind: false };
  private polled = performance.now();

  constructor(
    private readonly listener: Omit<DeviceListener, 'changed'>,
    private readonly send: (command: Command) => void,
    private readonly onPadLost: () => void,
  ) {
    const changed = (device: Device) => {
      this.device.set(device);
      this.flush();
    };
    this.keyboard = new Keyboard({ ...listener, changed });
    this.pads = new Pads({ ...listener, changed });
    setInterval(() => this.poll(), POLL_PERIOD);
  }

  poll() {
    if (!this.pads.poll() && this.device.value === 'pad') {
      this.device.set('keyboard');
      this.onPadLost();
    }
    this.flush();

    const now = performance.now();
    const look = this.value('look_left') - this.value('look_right');
    if (look) this.send({ type: 'orbit', yaw: look * LOOK_RATE * Math.min(0.1, (now - this.polled) / 1000), pitch: 0 });
    this.polled = now;
  }

  /** A new host has heard nothing yet. */
  forgetSent() {
    this.sent = { input: '', rewind: false };
  }

  private value(action: Action): number {
    if (this.listener.inMenu()) return 0;
    return (this.device.value === 'pad' ? this.pads : this.keyboard).value(action);
  }

  private flush() {
    const input: Input = {
      analog: this.device.value === 'pad',
      forward: this.value('forward'),
      back: this.value('back'),
      brake_front: Math.max(this.value('brake'), this.value('brake_front')),
      brake_rear: Math.max(this.value('brake'), this.value('brake_rear')),
      steer: this.value('left') - this.value('right'),
      lean: this.value('lean_left') - this.value('lean_right'),
      lean_forward: this.value('lean_forward') - this.value('lean_back'),
    };
    const now = { input: JSON.stringify(input), rewind: this.value('rewind') > 0.5 };
    if (now.input !== this.sent.input) this.send({ type: 'input', input });
    if (now.rewind !== this.sent.rewind) this.send({ type: 'rewind', held: now.rewind });
    this.sent = now;
  }
}
