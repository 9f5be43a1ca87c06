// The menu's page for a wheel, and on a rig for all of its parts.

import type { ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import type { App } from '../../app';
import { Icon } from '../../hud/icons';
import { Caps } from '../../hud/keys';
import { useStore } from '../../store';
import { fill, text } from '../../text';
import { STOP_KEY } from '../keys';
import type { RigWindow } from '../window';
import { ForceSection } from './force';
import { ScreensSection } from './screens';
import { SoundSection } from './sound';
import { WheelSection } from './wheel';
import './panel.css';

export { ForceMeter } from './force';

export interface SectionProps {
  app: App;
  rig: RigWindow;
}

const SECTIONS: Record<keyof typeof text.rig.sections, ComponentType<SectionProps>> = {
  wheel: WheelSection,
  force: ForceSection,
  screens: ScreensSection,
  sound: SoundSection,
};

let remembered: keyof typeof SECTIONS = 'wheel';

export function Panel({ app }: { app: App }) {
  const [section, setSection] = useState(remembered);
  const { rig } = app;
  if (!rig) return <WheelSection app={app} />;
  remembered = section;
  const Section = SECTIONS[section];
  return (
    <>
      <Safety rig={rig} showsProblems={section !== 'screens' && section !== 'sound'} />
      <div class="rig-sections switch">
        {(Object.keys(SECTIONS) as (typeof section)[]).map((name) => (
          <button key={name} type="button" aria-pressed={name === section} onClick={() => setSection(name)}>
            {text.rig.sections[name]}
          </button>
        ))}
      </div>
      <Section app={app} rig={rig} />
    </>
  );
}

function Safety({ rig: { line, delay }, showsProblems }: { rig: RigWindow; showsProblems: boolean }) {
  const status = useStore(line.status);
  const isLead = useStore(line.isLead);
  if (!status) return null;
  const words = text.rig.safety;
  const isStopped = status.rest === 'stopped';
  const waits = delay.read();
  return (
    <>
      <header class={isStopped ? 'rig-safety is-stopped' : 'rig-safety'}>
        <Icon name={isStopped ? 'danger' : status.rest ? 'pause' : 'check'} />
        <p>
          <b role="status">{status.rest ? words.rest[status.rest] : words.live}</b>
          <small>
            {waits && `${fill(words.delay, { mean: waits.mean.toFixed(0), worst: waits.worst.toFixed(0) })} · `}
            {fill(words.lateness, { late: (1000 * status.lateness).toFixed(1) })}
          </small>
        </p>
        {!isLead && (
          <button type="button" onClick={() => line.ask({ type: 'lead' })}>
            {words.lead}
          </button>
        )}
        {isStopped ? (
          <button key="arm" type="button" disabled={!isLead} onClick={() => line.ask({ type: 'arm' })}>
            {words.arm}
          </button>
        ) : (
          <button key="stop" type="button" class="primary" onClick={() => line.ask({ type: 'stop' })}>
            <Caps names={[STOP_KEY]} /> {words.stop}
          </button>
        )}
      </header>
      {showsProblems &&
        status.problems.map((problem) => (
          <p key={problem} class="rig-note" role="alert">
            <Icon name="caution" /> {problem}
          </p>
        ))}
    </>
  );
}
