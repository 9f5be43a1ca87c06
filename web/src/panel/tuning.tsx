// Changes any figure of a vehicle, a surface or the world while the drive goes on, and saves the result.

import { useState } from 'preact/hooks';
import type { Tunable } from '../generated/types/Tunable';
import type { TuningTarget } from '../generated/types/TuningTarget';
import { withCode } from '../hud/code';
import { focusView } from '../hud/dialog';
import { Icon } from '../hud/icons';
import { SaveButton } from '../hud/save-button';
import { useOne } from '../store';
import { fill, lookUp, text } from '../text';
import type { PanelProps } from '.';

/** A longer list gets a field to search it by. */
const FEW = 20;
const SLIDER_STEPS = 200;

const idOf = ({ kind, name }: TuningTarget) => `${kind}/${name}`;
const labelOf = ({ name }: Tunable) =>
  lookUp(text.panel.tuning.names, name.replaceAll('.', '_')) ?? name.replaceAll('_', ' ').replaceAll('.', ' · ');
const rounded = (value: number) => Number(value.toPrecision(4));

export function Tuning({ app, host }: PanelProps) {
  const { tuning, surfaces } = host.scene;
  const changes: string[] = JSON.parse(useOne(app.frame, (frame) => JSON.stringify(frame?.changes ?? [])));
  const misfit = useOne(app.frame, (frame) => frame?.misfit);
  const under = useOne(app.frame, (frame) => {
    const wheel = frame?.vehicles[0].wheels.find(({ touching }) => touching);
    return wheel && surfaces[wheel.surface];
  });
  const [chosen, choose] = useState(`ground/${under}`);
  const [query, setQuery] = useState('');
  const words = text.panel.tuning;
  if (tuning.length === 0) return <p class="tuning">{text.panel.fixed}</p>;

  const target = tuning.find((it) => idOf(it) === chosen) ?? tuning[0];
  const isLong = target.properties.length > FEW;
  const searched = isLong ? query.toLowerCase().split(/\s+/) : [];
  const shown = target.properties.filter((it) => searched.every((word) => labelOf(it).toLowerCase().includes(word)));
  const tunedValue = (key: string) => changes.find((change) => change.startsWith(`${key}=`))?.slice(key.length + 1);
  return (
    <section class="tuning" aria-label={text.panel.tabs.tuning}>
      <header>
        <select
          aria-label={words.target}
          value={idOf(target)}
          onChange={({ currentTarget }) => {
            choose(currentTarget.value);
            focusView();
          }}
        >
          {[...new Set(tuning.map(({ kind }) => kind))].map((kind) => (
            <optgroup key={kind} label={words.kinds[kind]}>
              {tuning
                .filter((it) => it.kind === kind)
                .map((it) => (
                  <option key={it.name} value={idOf(it)}>
                    {fill(kind === 'ground' && it.name === under ? words.under : words.items[kind], { name: it.name })}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        {isLong && (
          <input
            type="search"
            aria-label={words.search}
            placeholder={words.search}
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
        )}
      </header>
      <div class="figures">
        {shown.map((property) => (
          <Figure
            key={property.keys.join()}
            property={property}
            tuned={tunedValue(property.keys[0])}
            followed={property.follows ? tunedValue(property.follows) : undefined}
            onSet={(value) => {
              for (const key of property.keys) app.send({ type: 'tune', key, value });
            }}
          />
        ))}
      </div>
      {misfit && (
        <p class="misfit" role="alert">
          <b>{text.panel.refused}</b> {withCode(misfit)}
        </p>
      )}
      <footer>
        <small>{fill(words.count, { count: changes.length })}</small>
        <SaveButton app={app} host={host} label={words.save} want={() => ({ type: 'toml', changes })} />
      </footer>
    </section>
  );
}

interface FigureProps {
  property: Tunable;
  /** As it was sent, if it has been changed. */
  tuned?: string;
  followed?: string;
  onSet(value: string): void;
}

function Figure({ property, tuned, followed, onSet }: FigureProps) {
  // What the hand is doing wins over frames that are still on their way.
  const [held, hold] = useState<string>();
  const { unit, range } = property;
  const label = labelOf(property);
  const inUnit = unit && tuned?.endsWith(` ${unit}`) ? tuned.slice(0, -unit.length - 1) : tuned;
  const shown = held ?? inUnit ?? followed ?? String(rounded(property.value));
  // A number is in the unit shown; anything else, such as `3 psi`, goes as it was typed.
  const set = (typed: string) =>
    onSet(typed.trim() && Number.isFinite(Number(typed)) ? `${Number(typed)} ${unit}`.trim() : typed);
  const isWhole = Number.isInteger(property.value) && /(cylinders|count)$/.test(property.name);
  return (
    <div class={tuned === undefined ? 'figure' : 'figure tuned'}>
      <span title={property.keys.join('\n')}>{label}</span>
      <input
        type="range"
        aria-label={fill(text.panel.tuning.slider, { name: label })}
        min={range[0]}
        max={range[1]}
        step={isWhole ? 1 : (range[1] - range[0]) / SLIDER_STEPS}
        value={shown}
        onInput={({ currentTarget }) => {
          const value = String(rounded(currentTarget.valueAsNumber));
          hold(value);
          set(value);
        }}
        onChange={() => hold(undefined)}
      />
      <input
        type="text"
        aria-label={label}
        autocomplete="off"
        spellcheck={false}
        value={shown}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => hold(currentTarget.value)}
        onKeyDown={({ key }) => key === 'Enter' && focusView()}
        onBlur={() => {
          if (held !== undefined) set(held);
          hold(undefined);
        }}
      />
      <i>{Number.isFinite(Number(shown)) && unit.replace('^2', '²').replace('^3', '³')}</i>
      <button
        type="button"
        disabled={tuned === undefined}
        aria-label={fill(text.panel.tuning.undo, { name: label })}
        onClick={() => onSet('')}
      >
        <Icon name="restart" />
      </button>
    </div>
  );
}
