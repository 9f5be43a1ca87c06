// The menu's page of what to ride, with what gear, and where.

import type { App } from '../app';
import type { Entry } from '../generated/types/Entry';
import type { Host } from '../host/host';
import { riders } from '../progress';
import { garage } from '../ride/garage';
import { useStore } from '../store';
import { fill, text } from '../text';
import { withCode } from './code';
import { GearButtons } from './gear';
import { Icon } from './icons';

export function RidePage({ app, host }: { app: App; host: Host }) {
  useStore(riders);
  const frame = useStore(app.frame);
  const { catalog, scene, plan } = host;
  const words = text.page.menu;
  // A scene has the name that people read, not the one that a setup uses.
  const ridden = catalog.vehicles.find((entry) => entry.title === scene.vehicles[0].title);
  const isLesson = (entry: Entry) => scene.lessons.some((lesson) => lesson.name === entry.name);
  return (
    <>
      {scene.warnings.length > 0 && (
        <div class="assumed">
          <h2>{words.assumed}</h2>
          {scene.warnings.map((warning) => (
            <p key={warning}>{withCode(warning)}</p>
          ))}
        </div>
      )}
      {frame && !frame.replay && <GearButtons app={app} gear={frame.gear} />}
      <Cards
        title={words.vehicle}
        entries={garage(host)}
        chosen={plan.setup.vehicle ?? ridden?.name}
        onPick={(name) => app.choose('vehicle', name)}
      />
      <Cards
        title={words.world}
        entries={plan.seat ? [] : catalog.worlds}
        chosen={scene.world}
        onPick={(name) => app.choose('world', name)}
      />
      <Cards
        title={words.scenario}
        entries={catalog.scenarios.filter((entry) => !isLesson(entry) && !plan.seat)}
        chosen={plan.setup.scenario}
        onPick={(name) => app.choose('scenario', name)}
      />
    </>
  );
}

interface CardsProps {
  title: string;
  /** One with badges `missing` is locked. */
  entries: (Entry & { missing?: number })[];
  chosen?: string | null;
  onPick(name: string): void;
}

function Cards({ title, entries, chosen, onPick }: CardsProps) {
  if (entries.length === 0) return null;
  const own = chosen?.includes('.')
    ? [{ name: chosen, title: chosen, description: text.page.menu.own_file, missing: 0 }]
    : [];
  return (
    <fieldset class="cards">
      <legend>{title}</legend>
      {[...own, ...entries].map(({ name, title, description, missing }) => (
        <button
          key={name}
          type="button"
          disabled={Boolean(missing)}
          aria-current={name === chosen}
          onClick={() => onPick(name)}
        >
          <b>
            {missing ? <Icon name="lock" /> : name === chosen && <Icon name="check" />}
            {title}
          </b>{' '}
          <span>{missing ? fill(text.page.menu.locked, { count: missing }) : withCode(description)}</span>
        </button>
      ))}
    </fieldset>
  );
}
