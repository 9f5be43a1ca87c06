// A person's choices for the headset, remembered by the browser. Every measure against sickness begins switched on.

import type { Comfort } from '../generated/types/Comfort';
import type { Mounting } from '../generated/types/Mounting';
import { oneOf } from '../settings';
import { Store } from '../store';
import { loadRecord, saveRecord } from '../stored';

export interface Preferences extends Comfort {
  view: 'rider' | 'chase';
  steering: Mounting | 'stick';
  /** Each mounting's calibration, as the simulator wrote it. */
  held: string;
  mounted: string;
}

export const SWITCHES = ['level_seat', 'roll_bars', 'vignette', 'fade', 'steady_outside'] as const;

const KEY = 'skidpad.vr';
const VERSION = 1;

class PreferenceStore extends Store<Preferences> {
  constructor() {
    const saved = loadRecord(KEY, VERSION);
    const words = (value: unknown) => (typeof value === 'string' ? value : '');
    super({
      level_seat: saved.level_seat !== false,
      roll_bars: saved.roll_bars !== false,
      vignette: saved.vignette !== false,
      fade: saved.fade !== false,
      steady_outside: saved.steady_outside !== false,
      turning: oneOf(['blink', 'smooth'] as const, saved.turning) ?? 'snap',
      view: saved.view === 'chase' ? 'chase' : 'rider',
      steering: oneOf(['mounted', 'stick'] as const, saved.steering) ?? 'held',
      held: words(saved.held),
      mounted: words(saved.mounted),
    });
  }

  choose(change: Partial<Preferences>) {
    this.update(change);
    saveRecord(KEY, VERSION, this.value);
  }

  get comfort(): Comfort {
    const { level_seat, roll_bars, vignette, fade, steady_outside, turning } = this.value;
    return { level_seat, roll_bars, vignette, fade, steady_outside, turning };
  }
}

export const preferences = new PreferenceStore();
