// Whether a headset is worn, or the reason that there is none.

import type { Calibrator } from '../generated/types/Calibrator';
import { Store } from '../store';
import type { text } from '../text';
import type { Headset } from './headset';

interface State {
  obstacle?: keyof typeof text.vr.obstacles;
  isStarting?: boolean;
  /** The browser's words, after a failed start. */
  refusal?: string;
  headset?: Headset;
  calibration?: Calibrator;
  /** The controllers should steer, and cannot. */
  isOutOfSight?: boolean;
}

class Vr extends Store<State> {
  constructor() {
    super({ obstacle: 'looking' });
  }

  /** Asks again whether there is a headset. */
  readonly look = async () => {
    if (!navigator.xr) return this.update({ obstacle: isSecureContext ? 'browser' : 'insecure' });
    navigator.xr.addEventListener('devicechange', this.look);
    const isThere = await navigator.xr.isSessionSupported('immersive-vr').catch(() => false);
    this.update({ obstacle: isThere ? undefined : 'headset' });
  };
}

export const vr = new Vr();
