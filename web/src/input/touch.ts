// What each finger on the on-screen controls holds.

import { Store } from '../store';
import type { Action } from './bindings';
import type { DeviceListener, Source } from './device';

export type Grip = Partial<Record<Action, number>>;

/** By `pointerId`. */
export class Fingers extends Store<ReadonlyMap<number, Grip>> implements Source {
  constructor(private readonly listener: DeviceListener) {
    super(new Map());
    addEventListener('pointerdown', (event) => event.pointerType === 'touch' && listener.changed('touch'), true);
    // On the window, since a control may have left the page before its finger lifts.
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      addEventListener(type, (event) => this.lift(event.pointerId), true);
    }
  }

  hold(finger: number, grip: Grip) {
    this.set(new Map(this.value).set(finger, grip));
    this.listener.changed('touch');
  }

  strength(action: Action): number {
    return Math.max(0, ...[...this.value.values()].map((grip) => grip[action] ?? 0));
  }

  release() {
    if (this.value.size > 0) this.set(new Map());
  }

  private lift(finger: number) {
    if (!this.value.has(finger)) return;
    this.set(new Map([...this.value].filter(([other]) => other !== finger)));
    this.listener.changed('touch');
  }
}
