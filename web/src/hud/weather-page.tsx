// The menu's page of the time of day, the weather and the light switch.

import type { App } from '../app';
import type { LightSwitch } from '../generated/types/LightSwitch';
import type { WeatherKind } from '../generated/types/WeatherKind';
import type { Host } from '../host/host';
import { useStore } from '../store';
import { text } from '../text';
import { withCode } from './code';
import { distanceIn } from './format';
import { Switch } from './settings-page';

const HOURS = { dawn: '05:00', day: '', evening: '18:30', dusk: '19:30', night: '23:00' };
/** The slider's steps, m. */
const VISIBILITIES = [20, 30, 50, 80, 120, 200, 300, 500, 1000, 1500, 3000, 5000, 10_000, 50_000];
/** Of the slider for the time, s. */
const QUARTER = 900;

const clock = (seconds: number) =>
  [seconds / 3600, (seconds / 60) % 60].map((count) => String(Math.floor(count)).padStart(2, '0')).join(':');

export function WeatherPage({ app, host }: { app: App; host: Host }) {
  const frame = useStore(app.frame);
  const { units } = useStore(app.settings);
  if (!frame) return null;
  const { kind, intensity, visibility, time } = frame.outdoors.weather;
  const words = text.weather;
  const tune = (key: string, value: string | number) =>
    app.send({ type: 'tune', key: `world.weather.${key}`, value: String(value) });
  const hours = Object.keys(HOURS) as (keyof typeof HOURS)[];
  const hour = hours.find((name) => HOURS[name] === (time === null ? '' : clock(time)));
  // Taking the change back gives the world's own light, unless that has an hour too.
  const hasOwnHour = app.view?.stage.mapSource?.overview.outdoors.weather.time !== null;
  const position = frame.vehicles[0].dash.lights.switch;
  const adaptive = host.scene.fittings.find(({ part }) => part === 'adaptive_lights');
  return (
    <>
      <Switch
        title={words.hour}
        options={words.hours}
        chosen={hour ?? (time !== null && clock(time) === '14:00' ? 'day' : undefined)}
        onPick={(name) => tune('time', HOURS[name] || (hasOwnHour ? '14:00' : ''))}
      />
      <Slider
        title={words.time}
        most={86_400 / QUARTER - 1}
        value={(time ?? 14 * 3600) / QUARTER}
        shown={time === null ? words.hours.day : clock(time)}
        onPick={(step) => tune('time', clock(step * QUARTER))}
      />
      <Switch<WeatherKind>
        title={words.kind}
        options={words.kinds}
        chosen={kind}
        onPick={(option) => {
          tune('visibility', '');
          tune('kind', option);
        }}
      />
      {kind !== 'clear' && (
        <Slider
          title={words.intensity}
          most={10}
          value={10 * intensity}
          shown={`${Math.round(100 * intensity)} %`}
          onPick={(step) => tune('intensity', step / 10)}
        />
      )}
      <Slider
        title={words.visibility}
        most={VISIBILITIES.length - 1}
        value={VISIBILITIES.findLastIndex((it) => it <= 1.01 * visibility)}
        shown={distanceIn(units, visibility)}
        onPick={(step) => tune('visibility', VISIBILITIES[step])}
      />
      {position && (
        <Switch<LightSwitch>
          title={words.lights}
          options={words.positions}
          chosen={position}
          onPick={(to) => app.send({ type: 'lights', to })}
        />
      )}
      {adaptive && (
        <Switch
          title={text.panel.parts.adaptive_lights}
          options={text.page.settings.switch}
          chosen={adaptive.chosen === 'true' ? 'on' : 'off'}
          onPick={(option) =>
            app.send({ type: 'fit', part: adaptive.part, option: String(option === 'on'), files: [] })
          }
        />
      )}
      {frame.misfit && <p role="alert">{withCode(frame.misfit)}</p>}
    </>
  );
}

interface SliderProps {
  title: string;
  most: number;
  value: number;
  shown: string;
  onPick(step: number): void;
}

function Slider({ title, most, value, shown, onPick }: SliderProps) {
  return (
    <fieldset class="switch">
      <legend>{title}</legend>
      <input
        type="range"
        max={most}
        aria-label={title}
        aria-valuetext={shown}
        value={Math.round(value)}
        onInput={(event) => onPick(event.currentTarget.valueAsNumber)}
      />
      <output style={{ flex: '0 0 4.5rem', textAlign: 'right' }}>{shown}</output>
    </fieldset>
  );
}
