// `window.skidpad`: what tests, the benchmark and the screenshot script use. With `?clock=manual` nothing advances and
// nothing is drawn until they ask.

import type { App } from './app';

export function probe(app: App) {
  const host = () => app.state.value.host;
  const frame = () => host()?.latest().frame;
  return {
    frame,
    scene: () => host()?.scene,
    /** Nothing is being loaded. */
    idle: () => !app.state.value.loading && app.peeks === 0,
    stats: () => ({
      ...app.view?.stage.stats(),
      ...app.view?.soil?.stats(),
      ...app.view?.peers?.stats(),
      tier: app.view?.stage.tier,
      frames: app.framesDrawn,
    }),
    rig: () => app.rig && { delay: app.rig.delay.read(), status: app.rig.line.status.value },
    send: app.send.bind(app),
    sound: () => app.sound.loudness(),
    draw: () => app.draw((frame()?.tick ?? 0) / (host()?.scene.tick_rate ?? 1)),
    async step(ticks: number) {
      app.controls.poll();
      await host()?.step(ticks);
      app.showFrame();
      const now = host();
      if (now && !app.state.value.loading) app.view?.follow(now.scene, now.latest().frame);
      return frame();
    },
  };
}
