// The way into a headset, or the reason that there is none. The rest loads when it is entered.

import type { App } from '../app';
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

  /** Browsers allow it only in answer to a click. */
  async enter(app: App) {
    if (this.value.isStarting || this.value.headset || !navigator.xr) return;
    this.update({ isStarting: true, refusal: undefined });
    let session: XRSession | undefined;
    try {
      session = await navigator.xr.requestSession('immersive-vr');
      await (await import('./headset')).wear(app, session);
    } catch (error) {
      session?.end().catch(() => {});
      this.update({ refusal: error instanceof Error ? error.message : String(error) });
      app.showMenu('vr');
    }
    this.update({ isStarting: false });
  }
}

export const vr = new Vr();
