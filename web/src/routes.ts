// The address's `#` part: a screen, a lesson to ride, or nothing.

import type { App } from './app';
import { wantsLead } from './host/rig-line';
import { hasStudy } from './ride/launch';
import { SCREENS, type ScreenName } from './screens';

export function followRoutes(app: App) {
  const follow = () => {
    const { hash } = location;
    const screen = (Object.keys(SCREENS) as ScreenName[]).find((name) => hash === `#${name}`);
    app.state.update(screen ? { screen, menu: undefined } : { screen });
    const { host, loading, problem } = app.state.value;
    if (hash.startsWith('#lesson='))
      app.open(
        undefined,
        import('./editor/link').then((link) => link.lessonFromLink(hash)),
      );
    else if (!screen && !host && !loading && !problem) app.open().then(() => offerStudy(app));
  };
  addEventListener('hashchange', follow);
  follow();
}

async function offerStudy(app: App) {
  const { host, held } = app.state.value;
  if (hasStudy && wantsLead && host && held === undefined) (await import('./study')).start(app, host.plan);
}
