// Maps and calibrates wheels, pedals, shifters and handlebars.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../../app';
import type { Mapping } from '../../generated/types/Mapping';
import { button_names } from '../../generated/wasm/skidpad';
import { asLocated } from '../../host/host';
import { Icon } from '../../hud/icons';
import { UNMAPPED, type Wheel } from '../../input/wheel';
import { useOne, useStore } from '../../store';
import { fill, text } from '../../text';
import {
  buttonTitle,
  GUIDES,
  inverted,
  LEVERS,
  type Lever,
  placeOf,
  type Step,
  shortName,
  withButton,
  withTravel,
} from './controls';
import { Devices } from './devices';
import { Meter, percent } from './meter';
import { Wizard } from './wizard';

/** From lock to lock, rad, until its owner says otherwise. */
const HANDLEBAR_RANGE = (70 * Math.PI) / 180;

interface Props {
  wheel: Wheel;
  mapping: Mapping;
  save(mapping: Mapping): void;
  ask(steps: Step[]): void;
}

export function WheelSection({ app }: { app: App }) {
  const { wheel } = app.controls;
  // Drawn again only when these change, or a slider could not be held.
  useOne(wheel, ({ mapping, missing, devices }) => JSON.stringify([mapping, missing, devices.length]));
  const { mapping, missing, devices } = wheel.value;
  const [steps, ask] = useState<Step[]>();
  const [refusal, setRefusal] = useState('');
  const words = text.wheel;
  useLayoutEffect(() => {
    wheel.setUp = steps ? 'calibrating' : 'looking';
    return () => {
      wheel.setUp = undefined;
    };
  }, [steps]);
  const save = (changed: Mapping) => {
    try {
      wheel.map(changed);
      setRefusal('');
    } catch (error) {
      const { key, message } = asLocated(error) ?? { message: String(error) };
      setRefusal(key ? `${key}: ${message}` : message);
    }
  };
  const guide = (name: keyof typeof GUIDES) => {
    const isWheel = mapping.range > Math.PI;
    if (name === 'handlebar' && isWheel) save({ ...mapping, range: HANDLEBAR_RANGE });
    if (name === 'wheel' && !isWheel) save({ ...mapping, range: UNMAPPED.range });
    ask(GUIDES[name]);
  };

  const props = { wheel, mapping, save, ask };
  const notes = [refusal, ...missing.map((name) => fill(words.missing, { name: shortName(name) }))];
  if (devices.length === 0) notes.push(app.rig ? words.none_on_rig : isSecureContext ? words.none : words.insecure);
  return (
    <>
      {notes.filter(Boolean).map((note) => (
        <p key={note} class="rig-note" role="alert">
          <Icon name="caution" /> {note}
        </p>
      ))}
      {steps ? (
        <Wizard wheel={wheel} steps={steps} save={save} onEnd={() => ask(undefined)} />
      ) : (
        <>
          <header class="rig-guides">
            <Dial wheel={wheel} />
            <div>
              {(Object.keys(GUIDES) as (keyof typeof GUIDES)[]).map((name) => (
                <button
                  key={name}
                  type="button"
                  class={name === 'wheel' && !mapping.throttle ? 'primary' : undefined}
                  disabled={devices.length === 0}
                  onClick={() => guide(name)}
                >
                  {words.guides[name]}
                </button>
              ))}
              <Range {...props} />
            </div>
          </header>
          <table class="rig-levers">
            <tbody>
              {(Object.keys(LEVERS) as Lever[]).map((lever) => (
                <LeverRow key={lever} lever={lever} {...props} />
              ))}
            </tbody>
          </table>
          <Buttons {...props} hasStop={Boolean(app.rig)} />
          <Devices wheel={wheel} />
          <footer class="rig-footer">
            <small>{app.rig ? words.kept_on_rig : words.kept}</small>
            <button type="button" onClick={() => save(UNMAPPED)}>
              {words.forget}
            </button>
          </footer>
        </>
      )}
    </>
  );
}

/** It turns as far as the real one, if the range is right. */
function Dial({ wheel }: { wheel: Wheel }) {
  const { levers, mapping } = useStore(wheel);
  const degrees = ((levers?.angle ?? 0) * 180) / Math.PI;
  const gear = levers?.gear === undefined ? '' : ` · ${['R', 'N'][levers.gear + 1] ?? levers.gear}`;
  return (
    <figure class="rig-dial">
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <g transform={`rotate(${-degrees})`}>
          {mapping.range > Math.PI ? (
            <>
              <path d="M0-42a42 42 0 1 0 .01 0M-42 0q42-12 84 0M0 0v42" />
              <path class="mark" d="M-3-42h6" />
            </>
          ) : (
            <>
              <path d="M-44 4l20-9 10 7h28l10-7 20 9M0 2v22" />
              <path class="mark" d="M-44 4l12-5.4M44 4l-12-5.4" />
            </>
          )}
          <circle r="6" />
        </g>
      </svg>
      <figcaption>{`${Math.abs(degrees).toFixed(0)}°${gear}`}</figcaption>
    </figure>
  );
}

function Range({ mapping, save, ask }: Props) {
  const words = text.wheel;
  return (
    <p>
      <label>
        {words.range}{' '}
        <input
          type="number"
          min={10}
          max={3600}
          step={10}
          value={Math.round((mapping.range * 180) / Math.PI)}
          onChange={(event) => save({ ...mapping, range: ((event.currentTarget.valueAsNumber || 0) * Math.PI) / 180 })}
        />{' '}
        {words.range_unit}
      </label>
      <button type="button" disabled={!mapping.steer} onClick={() => ask(['range'])}>
        {words.measure}
      </button>
    </p>
  );
}

function LeverRow({ lever, wheel, mapping, save, ask }: Props & { lever: Lever }) {
  const travel = mapping[lever];
  const words = text.wheel;
  const title = words.levers[lever];
  const of = (action: string) => `${title}: ${action}`;
  return (
    <tr>
      <th scope="row">{title}</th>
      <td>{travel && <LeverMeter wheel={wheel} lever={lever} />}</td>
      <td>
        <button
          type="button"
          class={travel && 'is-bound'}
          title={travel && shortName(travel.device)}
          aria-label={of(words.calibrate)}
          onClick={() => ask([{ lever }])}
        >
          {travel ? placeOf(travel) : '+'}
        </button>
      </td>
      <td>
        {travel && (
          <div>
            <button
              type="button"
              aria-label={of(words.invert)}
              onClick={() => save({ ...mapping, [lever]: inverted(lever, travel) })}
            >
              {words.invert}
            </button>
            <input
              type="range"
              max={30}
              aria-label={of(words.dead_zone)}
              value={Math.round(100 * travel.dead_zone)}
              onChange={({ currentTarget }) =>
                save({ ...mapping, [lever]: { ...travel, dead_zone: currentTarget.valueAsNumber / 100 } })
              }
            />
            <small>{`${words.dead_zone} ${percent(travel.dead_zone)}`}</small>
            <button type="button" aria-label={of(words.clear)} onClick={() => save(withTravel(mapping, lever))}>
              <Icon name="cross" />
            </button>
          </div>
        )}
      </td>
    </tr>
  );
}

function LeverMeter({ wheel, lever }: { wheel: Wheel; lever: Lever }) {
  const { read, isCentered } = LEVERS[lever];
  const value = useOne(wheel, ({ levers }) => read(levers ?? {}) ?? 0);
  return <Meter label={text.wheel.levers[lever]} value={value} isCentered={isCentered} />;
}

function Buttons({ mapping, save, ask, hasStop }: Props & { hasStop: boolean }) {
  const words = text.wheel;
  const names = button_names().filter((name) => hasStop || name !== 'stop');
  const gates = names.filter((name) => name.startsWith('gear_') || name === 'reverse');
  return (
    <fieldset class="rig-buttons">
      <legend>{words.buttons}</legend>
      {[...names.filter((name) => !gates.includes(name)), ...gates].map((name) => {
        const [button, title] = [mapping.buttons[name], buttonTitle(name)];
        return (
          <div key={name}>
            <span>{title}</span>
            {button && (
              <button
                type="button"
                aria-label={`${title}: ${words.clear}`}
                onClick={() => save(withButton(mapping, name))}
              >
                <Icon name="cross" />
              </button>
            )}
            <button
              type="button"
              class={button && 'is-bound'}
              title={button && shortName(button.device)}
              aria-label={`${title}: ${words.choose}`}
              onClick={() => ask([{ button: name }])}
            >
              {button ? placeOf(button) : '+'}
            </button>
          </div>
        );
      })}
    </fieldset>
  );
}
