// What a rig shows over the ride: why its outputs are at rest, and on a side screen, little else.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import { Icon } from '../hud/icons';
import { Caps } from '../hud/keys';
import { useOne, useStore } from '../store';
import { fill, text } from '../text';
import { STOP_KEY } from './keys';
import { screenAddress } from './screens/launch';
import type { RigWindow } from './window';
import './overlay.css';

/** `children` are the HUD, which gives way to a test pattern. */
export function RigOverlay({ app, children }: { app: App; children: ComponentChildren }) {
  return app.rig ? (
    <OverRide app={app} rig={app.rig}>
      {children}
    </OverRide>
  ) : (
    children
  );
}

function OverRide({ app, rig, children }: { app: App; rig: RigWindow; children: ComponentChildren }) {
  const isTuning = useStore(rig.isTuning);
  const panel = usePanel(isTuning);
  const endPattern = () => {
    rig.pattern.set('none');
    app.showMenu('rig');
  };
  return (
    <>
      {useStore(rig.pattern) === 'none' ? (
        children
      ) : (
        <button type="button" class="rig-end-pattern" onClick={endPattern}>
          {text.rig.screens.end_pattern}
        </button>
      )}
      {isTuning && typeof panel === 'object' && <panel.ForceMeter rig={rig} />}
      <Banner rig={rig} />
    </>
  );
}

function Banner({ rig: { line } }: { rig: RigWindow }) {
  const rest = useOne(line.status, (status) => status?.rest);
  const missing = useOne(line.status, (status) => status?.missing.join(', '));
  if (!useStore(line.isLead) || (rest !== 'stopped' && rest !== 'input')) return null;
  const words = text.rig.safety;
  return (
    <section class={`rig-banner is-${rest}`} role="alert">
      <Icon name={rest === 'stopped' ? 'danger' : 'caution'} />
      <p>
        <b>{words.rest[rest]}</b>
        {rest === 'stopped' ? words.before_arming : missing}
      </p>
      {rest === 'stopped' && (
        // Only by a deliberate press: with the focus here, the brake key would arm the rig.
        <button
          type="button"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => line.ask({ type: 'arm' })}
        >
          {words.arm}
        </button>
      )}
    </section>
  );
}

/** Among the HUD's shortcuts. */
export function RigShortcuts({ app }: { app: App }) {
  const isNew = useStore(app.controls.wheel.isNew);
  return (
    <>
      {isNew && (
        <button type="button" onClick={() => app.showMenu('rig')}>
          <Icon name="wheel" /> {text.wheel.offer}
        </button>
      )}
      {app.rig && (
        <button type="button" class="rig-stop" onClick={() => app.rig?.line.ask({ type: 'stop' })}>
          <Caps names={[STOP_KEY]} /> {text.rig.safety.stop}
        </button>
      )}
    </>
  );
}

/** All that a window shows besides its screen. The hint fades by itself. */
export function SideScreen({ rig }: { rig: RigWindow }) {
  const words = text.rig.screens;
  useLayoutEffect(() => {
    document.title = `${rig.names?.join(', ')} · Skidpad`;
  }, [rig]);
  if (rig.unknown.length > 0) {
    return (
      <section class="stopped rig-unknown" role="alert">
        <p>{fill(rig.display.screens.length > 0 ? words.unknown : words.none_at_all, { name: rig.unknown[0] })}</p>
        {rig.display.screens.map(({ name }) => (
          <a key={name} href={screenAddress(name)}>
            {name}
          </a>
        ))}
      </section>
    );
  }
  return (
    <button type="button" class="rig-side" onClick={() => document.documentElement.requestFullscreen?.()}>
      <span>{fill(words.click, { name: rig.names?.join(', ') ?? '' })}</span>
    </button>
  );
}

/** The menu's page. */
export function RigPage({ app }: { app: App }) {
  const panel = usePanel(true);
  if (panel === 'failed') return <p role="alert">{text.rig.not_loaded}</p>;
  return panel ? <panel.Panel app={app} /> : <progress aria-label={text.page.loading.label} />;
}

/** It is loaded when it is first wanted. */
function usePanel(isWanted: boolean) {
  const [panel, setPanel] = useState<typeof import('./panel') | 'failed'>();
  useLayoutEffect(() => {
    if (isWanted) import('./panel').then(setPanel, () => setPanel('failed'));
  }, [isWanted]);
  return panel;
}
