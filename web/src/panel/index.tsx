// The engineer's panel: parts, figures, places, live plots and logs, beside the road while the drive goes on.

import type { ComponentType } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { App } from '../app';
import type { Host } from '../host/host';
import { focusView } from '../hud/dialog';
import { releaseFocus } from '../hud/hud';
import { Icon } from '../hud/icons';
import { isField } from '../input/keyboard';
import { ScriptControls } from '../script/controls';
import { useOne, useStore } from '../store';
import { text } from '../text';
import { layout, SECTIONS, type Section } from './layout';
import { Log } from './log';
import { Places, Setup } from './setup';
import { Tuning } from './tuning';
import './tuning.css';

export interface PanelProps {
  app: App;
  host: Host;
}

/** A screen on which only one section fits. */
const SMALL = '(max-height: 30em), (max-aspect-ratio: 1)';

export function Panel({ app, host }: PanelProps) {
  const { sections } = useStore(layout);
  const isTouch = useStore(app.controls.device) === 'touch';
  const isPlayback = useOne(app.frame, (frame) => Boolean(frame?.debrief || frame?.replay));
  const element = useRef<HTMLElement>(null);
  // Tab goes on from here. The keys that drive are read on the window, wherever the focus is.
  useLayoutEffect(() => {
    if (!document.querySelector('dialog:modal')) element.current?.focus();
    return focusView;
  }, []);

  const { scene } = host;
  const isSmall = matchMedia(SMALL).matches;
  const offered = SECTIONS.filter((it) => it !== 'places' || scene.places.length > 0 || scene.can_tidy);
  const shown = sections.filter((it) => offered.includes(it)).slice(0, isSmall ? 1 : undefined);
  const toggle = (section: Section) => {
    const others = sections.filter((it) => it !== section);
    layout.choose({ sections: shown.includes(section) && !isSmall ? others : [section, ...others] });
  };
  return (
    <aside
      ref={element}
      class={isTouch ? 'engineer by-touch' : 'engineer'}
      aria-label={text.panel.title}
      tabIndex={-1}
      hidden={isPlayback}
      onPointerUp={({ target }) => isField(target) || setTimeout(releaseFocus)}
      onKeyUp={(event) => event.code === 'Space' && !app.state.value.picking && event.preventDefault()}
    >
      <header>
        <h2>{scene.vehicles[0].title}</h2>
        {offered.map((section) => (
          <button key={section} type="button" aria-pressed={shown.includes(section)} onClick={() => toggle(section)}>
            {text.panel.tabs[section]}
          </button>
        ))}
        <button type="button" class="close" aria-label={text.panel.close} onClick={() => app.act('panel')}>
          <Icon name="cross" />
        </button>
      </header>
      <div class="workshop">
        {host.script && <ScriptControls script={host.script} />}
        {shown.includes('setup') && <Setup app={app} host={host} isQuiet={shown.includes('tuning')} />}
        {shown.includes('tuning') && <Tuning app={app} host={host} />}
        {shown.includes('log') && <Log app={app} host={host} />}
        {shown.includes('places') && <Places scene={scene} send={(command) => app.send(command)} />}
        <LazyPlots app={app} host={host} sections={isPlayback ? [] : shown} />
      </div>
    </aside>
  );
}

/** They keep sampling while another section is shown, and stop when the panel closes. */
function LazyPlots(props: PanelProps & { sections: Section[] }) {
  const [loaded, setLoaded] = useState<{ Plots?: ComponentType<typeof props> }>();
  useLayoutEffect(() => {
    import('./plots').then(setLoaded, () => setLoaded({}));
  }, []);
  if (loaded?.Plots) return <loaded.Plots {...props} />;
  return loaded && props.sections.some((it) => it === 'plots' || it === 'motion') ? (
    <p class="misfit">{text.panel.failed}</p>
  ) : null;
}
