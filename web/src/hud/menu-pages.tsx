import type { App } from '../app';
import type { CameraMode } from '../generated/types/CameraMode';
import type { Command } from '../generated/types/Command';
import type { Entry } from '../generated/types/Entry';
import type { Host } from '../host/host';
import { bindingOf } from '../input/bindings';
import { keyLabel } from '../input/labels';
import { useStore } from '../store';
import { text } from '../text';
import { withCode } from './code';
import { actionsOf, Caps, Keys } from './keys';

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

export function SettingsPage({ app }: { app: App }) {
  const { units, quality, forces } = useStore(app.settings);
  const camera = useStore(app.frame)?.camera.mode;
  return (
    <>
      <Switch
        title={text.page.menu.units}
        options={text.page.phone.speed}
        chosen={units}
        onPick={(units) => app.settings.choose({ units })}
      />
      <Switch
        title={text.page.menu.quality}
        options={text.page.menu.qualities}
        chosen={quality}
        onPick={(tier) => app.setQuality(tier)}
      />
      <Switch<CameraMode>
        title={text.page.menu.camera}
        options={text.page.cameras}
        chosen={camera}
        onPick={(mode) => app.send({ type: 'camera', mode })}
      />
      <Switch
        title={text.page.menu.forces}
        options={{ shown: text.page.menu.shown, hidden: text.page.menu.hidden }}
        chosen={forces ? 'shown' : 'hidden'}
        onPick={(option) => app.settings.choose({ forces: option === 'shown' })}
      />
    </>
  );
}

interface SwitchProps<T extends string> {
  title: string;
  options: Record<T, string>;
  chosen?: T;
  onPick(option: T): void;
}

function Switch<T extends string>({ title, options, chosen, onPick }: SwitchProps<T>) {
  return (
    <fieldset class="switch">
      <legend>{title}</legend>
      {(Object.keys(options) as T[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === chosen} onClick={() => onPick(option)}>
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}

export function ControlsPage() {
  return (
    <>
      <table class="controls">
        <thead>
          <tr>
            <th scope="col">{text.page.controls.action}</th>
            <th scope="col">{text.page.controls.keyboard}</th>
            <th scope="col">{text.page.controls.pad}</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(text.page.controls.rows).map(([control, does]) => (
            <tr key={control}>
              <th scope="row">{does}</th>
              <td>
                {keySets(control).map((names) => (
                  <Caps key={names[0]} names={names} />
                ))}
              </td>
              <td>
                <Keys control={control} device="pad" />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>{text.page.controls.pointer}</small>
    </>
  );
}

/** The first keys of a control's actions, then their second keys, and so on. */
function keySets(control: string): string[][] {
  const keys = actionsOf(control).map((action) => bindingOf(action).keys);
  return keys[0].map((_, set) => keys.flatMap((codes) => codes.slice(set, set + 1).map(keyLabel)));
}
