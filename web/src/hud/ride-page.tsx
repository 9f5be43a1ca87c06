import type { App } from '../app';
import type { Command } from '../generated/types/Command';
import type { Entry } from '../generated/types/Entry';
import type { Host } from '../host/host';
import { text } from '../text';
import { withCode } from './code';

export function RidePage({ app, host, rideOn }: { app: App; host: Host; rideOn(command: Command): void }) {
  const { catalog, scene, plan } = host;
  const vehicle = plan.setup.vehicle ?? scene.vehicles[0].outline.name;
  const isLesson = (entry: Entry) => scene.lessons.some((lesson) => lesson.name === entry.name);
  return (
    <>
      {scene.warnings.length > 0 && (
        <div class="assumed">
          <h2>{text.page.menu.assumed}</h2>
          {scene.warnings.map((warning) => (
            <p key={warning}>{withCode(warning)}</p>
          ))}
        </div>
      )}
      <Cards
        title={text.page.menu.lessons}
        entries={scene.lessons}
        onPick={(name) => rideOn({ type: 'start_lesson', name })}
      />
      <Cards
        title={text.page.menu.vehicle}
        entries={catalog.vehicles}
        chosen={vehicle}
        onPick={(name) => app.choose('vehicle', name)}
      />
      <Cards
        title={text.page.menu.world}
        entries={catalog.worlds}
        chosen={scene.world}
        onPick={(name) => app.choose('world', name)}
      />
      <Cards
        title={text.page.menu.scenario}
        entries={catalog.scenarios.filter((entry) => !isLesson(entry))}
        chosen={plan.setup.scenario}
        onPick={(name) => app.choose('scenario', name)}
      />
    </>
  );
}

interface CardsProps {
  title: string;
  entries: Entry[];
  chosen?: string | null;
  onPick(name: string): void;
}

function Cards({ title, entries, chosen, onPick }: CardsProps) {
  if (entries.length === 0) return null;
  const own = chosen?.includes('.') ? [{ name: chosen, title: chosen, description: text.page.menu.own_file }] : [];
  return (
    <fieldset class="cards">
      <legend>{title}</legend>
      {[...own, ...entries].map((entry) => (
        <button key={entry.name} type="button" aria-current={entry.name === chosen} onClick={() => onPick(entry.name)}>
          <b>{entry.title}</b> <span>{withCode(entry.description)}</span>
        </button>
      ))}
    </fieldset>
  );
}
