// The parts that can be switched and the places to go. The panel shows them, and so does the menu, for a pad.

import type { ComponentChildren } from 'preact';
import type { Command } from '../generated/types/Command';
import type { Fitting } from '../generated/types/Fitting';
import type { Part } from '../generated/types/Part';
import type { Scene } from '../generated/types/Scene';
import { withCode } from '../hud/code';
import { Icon } from '../hud/icons';
import { pickFiles } from '../ride/dropped';
import { useOne } from '../store';
import { fill, lookUp, text } from '../text';
import type { PanelProps } from '.';

const isSwitch = ({ options }: Fitting) => options.includes('true');

/** In a few words, as on a plot. */
export function fittingName(fitting: Fitting): string {
  const { on, off } = text.page.settings.switch;
  if (!isSwitch(fitting)) return optionName(fitting.chosen);
  return `${text.panel.parts[fitting.part]}: ${fitting.chosen === 'true' ? on : off}`;
}

function optionName(option: string): string {
  return lookUp(text.panel.options, option || 'own') ?? option;
}

/** As the text has them, which is from the simplest up; then those that it does not know. */
function inOrder(options: string[]): string[] {
  const known = Object.keys(text.panel.options);
  const rank = (option: string) => (known.indexOf(option || 'own') + known.length + 1) % (known.length + 1);
  return options.toSorted((a, b) => rank(a) - rank(b));
}

/** With `isQuiet`, another section says why a change was refused. */
export function Setup({ app, host, isQuiet }: PanelProps & { isQuiet?: boolean }) {
  const misfit = useOne(app.frame, (frame) => frame?.misfit);
  const isManual = useOne(app.frame, (frame) => frame?.vehicles[0].dash.manual);
  const { fittings, vehicles } = host.scene;
  const words = text.panel;
  const fit = (part: Part, option: string) => app.send({ type: 'fit', part, option, files: [] });
  const switches = fittings.filter(isSwitch);
  const { warnings } = vehicles[0];

  const choices = ({ part, options, chosen }: Fitting) => (
    <Row key={part} name={words.parts[part]} kind={part === 'tire' ? 'chips' : 'segments'}>
      {inOrder(options).map((option) => (
        <button
          key={option}
          type="button"
          title={lookUp(words.about, option) ?? option}
          aria-pressed={option === chosen}
          onClick={() => option === chosen || fit(part, option)}
        >
          {optionName(option)}
        </button>
      ))}
      {part === 'tire' && (
        <button
          type="button"
          class="outlined"
          title={words.own_file_hint}
          onClick={() => pickFiles((files) => app.fitTire(files))}
        >
          <Icon name="file" />
          {words.own_file}
        </button>
      )}
      {part === 'gearbox' && (
        <button type="button" class="toggle" aria-pressed={isManual} onClick={() => app.act('manual')}>
          {words.by_hand}
        </button>
      )}
    </Row>
  );
  const toggles = (name: string, belongs: (fitting: Fitting) => boolean) =>
    switches.some(belongs) && (
      <Row name={name} kind="toggles">
        {switches.filter(belongs).map(({ part, chosen }) => (
          <button
            key={part}
            type="button"
            class="toggle"
            aria-pressed={chosen === 'true'}
            onClick={() => fit(part, String(chosen !== 'true'))}
          >
            {words.parts[part]}
          </button>
        ))}
      </Row>
    );
  return (
    <section class="setup" aria-label={words.tabs.setup}>
      {vehicles.length > 1 && (
        <Row name={words.vehicle} kind="chips">
          {vehicles
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map(({ name }) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === vehicles[0].name}
                onClick={() => app.send({ type: 'switch', to: name })}
              >
                {name}
              </button>
            ))}
        </Row>
      )}
      {fittings.length === 0 && <p>{words.fixed}</p>}
      {fittings.filter((it) => !isSwitch(it)).map(choices)}
      {toggles(words.assists, ({ part }) => !part.startsWith('warn_'))}
      {toggles(text.assist.warn_by, ({ part }) => part.startsWith('warn_'))}
      {misfit && !isQuiet && (
        <p class="misfit" role="alert">
          <b>{words.refused}</b> {withCode(misfit)}
        </p>
      )}
      {warnings.length > 0 && (
        <details class="assumed" open>
          <summary>{fill(words.notes, { count: warnings.length })}</summary>
          {warnings.map((warning) => (
            <p key={warning}>{withCode(warning)}</p>
          ))}
        </details>
      )}
    </section>
  );
}

export function Places({ scene, send }: { scene: Scene; send(command: Command): void }) {
  if (scene.places.length === 0 && !scene.can_tidy) return null;
  return (
    <section class="setup" aria-label={text.panel.tabs.places}>
      <Row name={text.panel.tabs.places} kind="chips">
        {scene.places.map(({ name, title }) => (
          <button key={name} type="button" onClick={() => send({ type: 'go_to', place: name })}>
            {title}
          </button>
        ))}
        {scene.can_tidy && (
          <button type="button" class="outlined" onClick={() => send({ type: 'tidy' })}>
            <Icon name="cone" />
            {text.panel.tidy}
          </button>
        )}
      </Row>
    </section>
  );
}

export function Row({ name, kind, children }: { name: string; kind: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend>{name}</legend>
      <div class={kind}>{children}</div>
    </fieldset>
  );
}
