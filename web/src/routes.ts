// The address's `#` part: a screen, a lesson to ride, or nothing. With no ride named anywhere, the first page opens.

import type { App } from './app';
import { wantsLead } from './host/rig-line';
import { hasStudy, namesNothing } from './ride/launch';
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
  const isBare = !location.hash && [...new URLSearchParams(location.search).keys()].every((key) => key === 'token');
  if (!isBare) return follow();
  // A launch that fails is reported by the ride.
  app
    .plan()
    .then((plan) => (namesNothing(plan) ? location.replace(`${location.href.split('#')[0]}#start`) : follow()), follow);
}

async function offerStudy(app: App) {
  const { host, held } = app.state.value;
  if (hasStudy && wantsLead && host && held === undefined) (await import('./study')).start(app, host.plan);
}
