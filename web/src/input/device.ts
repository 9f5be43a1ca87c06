// What every kind of device has in common.

import type { Action, MenuMove, PadControl, Seat } from './bindings';

export type Device = 'keyboard' | 'pad' | 'touch' | 'vr';

/** What the devices work: the vehicle, a debrief or a recording, a dialog, or nothing while another screen is up. */
export type Mode = 'ride' | 'playback' | 'menu' | 'away';

/** Takes the next key (by its code) or pad control, in place of whatever that would do. */
export type Capture = (control: string | PadControl) => void;

export interface DeviceListener {
  mode(): Mode;
  seat(): Seat;
  capture(): Capture | undefined;
  /** A person touched this device; what is held may have changed. */
  changed(device: Device): void;
  pressed(action: Action): void;
  moved(move: MenuMove): void;
}

export interface Source {
  /** 0 to 1. */
  strength(action: Action): number;
  /** What is held now counts as let go. */
  release(): void;
}
