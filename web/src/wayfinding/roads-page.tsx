// The menu's page for driving on roads: where to be led, and which drives there are.

import { useState } from 'preact/hooks';
import type { App } from '../app';
import type { Command } from '../generated/types/Command';
import type { Host } from '../host/host';
import { Icon, type IconName } from '../hud/icons';
import { text } from '../text';

const DRIVES = {
  worlds: ['town', 'highway'],
  studies: ['lead-brakes', 'cut-in', 'step-out', 'platoon', 'blind-junction', 'crosswalk', 'dialog-tasks'],
};
const ICONS: Record<keyof typeof DRIVES, IconName> = { worlds: 'car', studies: 'bulb' };
/** The search finds the others. */
const LISTED = 12;

/** Without case and accents, so that any keyboard can spell any street. */
function plain(name: string): string {
  return name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

export function RoadsPage({ app, host, send }: { app: App; host: Host; send(command: Command): void }) {
  const words = text.wayfinding;
  return (
    <div class="roads-page">
      {host.scene.destinations.length > 0 && <Destinations host={host} send={send} />}
      {(['worlds', 'studies'] as const).map((group) => (
        <section key={group}>
          <h2>{words[group]}</h2>
          <div class="drives">
            {DRIVES[group]
              .flatMap((name) => host.catalog.scenarios.filter((it) => it.name === name))
              .map(({ name, title, description }) => (
                <button key={name} type="button" onClick={() => app.choose('scenario', name)}>
                  <Icon name={ICONS[group]} />
                  <b>{title}</b>
                  <small>{description}</small>
                </button>
              ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function Destinations({ host, send }: { host: Host; send(command: Command): void }) {
  const [sought, setSought] = useState('');
  const words = text.wayfinding;
  const found = host.scene.destinations.filter(({ title }) => plain(title).includes(plain(sought.trim())));
  return (
    <section>
      <h2>{words.destinations}</h2>
      <input
        type="search"
        value={sought}
        placeholder={words.search}
        aria-label={words.search}
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      <div class="destinations">
        {host.latest().frame.navigation?.is_own && (
          <button type="button" onClick={() => send({ type: 'navigate', to: null })}>
            <Icon name="cross" /> {words.stop}
          </button>
        )}
        {found.slice(0, LISTED).map(({ name, title }) => (
          <button key={name} type="button" onClick={() => send({ type: 'navigate', to: name })}>
            <Icon name="pin" /> {title}
          </button>
        ))}
        {found.length === 0 && <p role="status">{words.nothing}</p>}
      </div>
    </section>
  );
}
