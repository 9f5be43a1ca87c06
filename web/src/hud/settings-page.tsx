import type { App } from '../app';
import type { CameraMode } from '../generated/types/CameraMode';
import type { Settings } from '../settings';
import { useStore } from '../store';
import { text } from '../text';
import { Icon } from './icons';

export function SettingsPage({ app }: { app: App }) {
  const settings = useStore(app.settings);
  const frame = useStore(app.frame);
  const words = text.page.settings;
  const choose = (change: Partial<Settings>) => app.settings.choose(change);
  const onOrOff = (title: string, setting: 'forces' | 'rigging' | 'debriefs' | 'reducedMotion') => (
    <Switch
      title={title}
      options={words.switch}
      chosen={settings[setting] ? 'on' : 'off'}
      onPick={(option) => choose({ [setting]: option === 'on' })}
    />
  );
  return (
    <>
      <Switch
        title={words.units}
        options={text.page.phone.speed}
        chosen={settings.units}
        onPick={(units) => choose({ units })}
      />
      <fieldset class="switch">
        <legend>{words.sound}</legend>
        <button type="button" aria-pressed={settings.muted} onClick={() => choose({ muted: !settings.muted })}>
          <Icon name={settings.muted ? 'muted' : 'sound'} />
          {words.mute}
        </button>
        <input
          type="range"
          step={10}
          aria-label={words.volume}
          value={Math.round(100 * settings.volume)}
          onInput={(event) => choose({ volume: event.currentTarget.valueAsNumber / 100, muted: false })}
        />
      </fieldset>
      <Switch
        title={words.quality}
        options={words.qualities}
        chosen={settings.quality}
        onPick={(quality) => choose({ quality })}
      />
      {app.view?.stage.atmosphere.moon && (
        <Switch
          title={words.shadows}
          options={words.shadow_modes}
          chosen={settings.shadows}
          onPick={(shadows) => choose({ shadows })}
        />
      )}
      <Switch<CameraMode>
        title={words.camera}
        options={text.page.cameras}
        chosen={frame?.camera.mode}
        onPick={(mode) => app.send({ type: 'camera', mode })}
      />
      <Switch
        title={words.stick}
        options={words.sticks}
        chosen={settings.rawSteering ? 'torque' : 'lean'}
        onPick={(option) => choose({ rawSteering: option === 'torque' })}
      />
      <Switch
        title={text.traffic.brake_lights}
        options={text.traffic.styles}
        chosen={settings.brakeLights}
        onPick={(brakeLights) => choose({ brakeLights })}
      />
      {!frame?.replay && (
        <Switch
          title={text.lidar.title}
          options={text.lidar.views}
          chosen={settings.lidar}
          onPick={(lidar) => choose({ lidar })}
        />
      )}
      {onOrOff(words.forces, 'forces')}
      {onOrOff(words.rigging, 'rigging')}
      {onOrOff(words.debriefs, 'debriefs')}
      {onOrOff(words.reduced_motion, 'reducedMotion')}
    </>
  );
}

interface SwitchProps<T extends string> {
  title: string;
  options: Record<T, string>;
  chosen?: T;
  onPick(option: T): void;
}

export function Switch<T extends string>({ title, options, chosen, onPick }: SwitchProps<T>) {
  return (
    <fieldset class="switch">
      <legend>{title}</legend>
      {(Object.keys(options) as T[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === chosen} onClick={() => onPick(option)}>
          {option === chosen && <Icon name="check" />}
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}
