// The way into a headset. The rest loads when it is entered.

import type { App } from '../app';
import { vr } from '.';

/** Browsers allow it only in answer to a click. */
export async function enter(app: App) {
  if (vr.value.isStarting || vr.value.headset || !navigator.xr) return;
  vr.update({ isStarting: true, refusal: undefined });
  let session: XRSession | undefined;
  try {
    session = await navigator.xr.requestSession('immersive-vr');
    await (await import('./headset')).wear(app, session);
  } catch (error) {
    session?.end().catch(() => {});
    vr.update({ refusal: error instanceof Error ? error.message : String(error) });
    app.showMenu('vr');
  }
  vr.update({ isStarting: false });
}
