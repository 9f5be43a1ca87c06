// Chooses what is shown over the view: the title screen, the HUD, a dialog.

import { useLayoutEffect } from 'preact/hooks';
import type { App } from '../app';
import { labels } from '../input/labels';
import { OfflineNote } from '../offline';
import { Panel } from '../panel';
import { RigOverlay, SideScreen } from '../rig/overlay';
import { ScreenFrame } from '../screens';
import { ScriptWatcher } from '../script/watcher';
import { Company, Lobby } from '../share';
import { isWatching } from '../share/protocol';
import type { Loading } from '../state';
import { useStore } from '../store';
import { fill, text } from '../text';
import { Dialog } from './dialog';
import { DropZone } from './drop-zone';
import { Hud } from './hud';
import { Menu } from './menu';
import { ProblemDialog } from './problem-dialog';

export function Page({ app }: { app: App }) {
  const { host, loading, problem, menu, screen, hovering, panel, lobby } = useStore(app.state);
  const isRiding = Boolean(host) && loading?.step !== 'world';
  useLayoutEffect(() => {
    document.getElementById('title')?.toggleAttribute('hidden', screen ? screen !== 'start' : isRiding);
    document.getElementById('view')?.toggleAttribute('hidden', Boolean(screen));
    document
      .getElementById('view')
      ?.setAttribute('aria-label', fill(text.page.view, { help: labels(['help'], 'keyboard').join() }));
    document.documentElement.lang = text.page.language;
  });
  if (screen) return <ScreenFrame key={screen} app={app} name={screen} />;
  if (isRiding && app.rig?.onlyShows && !problem) return <SideScreen rig={app.rig} />;

  return (
    <div>
      {lobby && <Lobby app={app} plan={lobby} />}
      {isRiding && host && !isWatching(host) && (
        <RigOverlay app={app}>
          <Hud app={app} host={host} />
        </RigOverlay>
      )}
      {isRiding && host?.plan.seat && <Company app={app} host={host} />}
      {isRiding && host && panel && <Panel app={app} host={host} />}
      {isRiding && host?.script && <ScriptWatcher app={app} script={host.script} />}
      {loading && !isRiding && <TitleScreen loading={loading} />}
      {loading && isRiding && (
        <Dialog class="busy" label={text.page.loading.label} onDismiss={() => app.dismiss()}>
          <p role="status">
            {loading.doing ? text.maps.loading[loading.doing] : text.page.loading.reading}
            {loading.doing && <progress value={loading.share} aria-label={text.page.loading.label} />}
          </p>
          <button type="button" onClick={() => app.dismiss()}>
            {text.page.loading.cancel}
          </button>
        </Dialog>
      )}
      {menu && host && <Menu app={app} host={host} page={menu} />}
      {problem && <ProblemDialog app={app} problem={problem} riding={Boolean(host)} />}
      {hovering && <DropZone />}
    </div>
  );
}

function TitleScreen({ loading }: { loading: Loading }) {
  return (
    <main class="loading">
      <p class="tagline">{text.page.tagline}</p>
      <progress value={loading.share} aria-label={text.page.loading.label} />
      <p role="status">{loading.doing ? text.maps.loading[loading.doing] : text.page.loading[loading.step]}…</p>
      <OfflineNote />
      <small>{text.page.loading.tip}</small>
    </main>
  );
}
