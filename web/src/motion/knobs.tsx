// The platform, and a slider for each figure of its filter.

import { download } from '../download';
import type { Knob } from '../generated/types/Knob';
import { Icon } from '../hud/icons';
import { fill, lookUp, text } from '../text';
import { PLATFORMS, type Tuning } from './tuning';

function label({ key }: Knob): string {
  const [, axis, input] = key.match(/^mock_up\.gains\.(\w+)\.(\w+)$/) ?? [];
  const words = text.motion;
  if (axis) return fill(words.gain, { axis: lookUp(words.axes, axis) ?? axis, input });
  return lookUp(words.knobs, key.replaceAll('.', '_')) ?? key;
}

export function Knobs({ tuning }: { tuning: Tuning }) {
  const words = text.motion;
  return (
    <div class="motion-knobs">
      <select
        aria-label={words.platform}
        value={tuning.platform}
        onChange={({ currentTarget }) => tuning.change('platform', currentTarget.value)}
      >
        {PLATFORMS.map((name) => (
          <option key={name} value={name}>
            {words.platforms[name]}
          </option>
        ))}
      </select>
      {tuning.knobs.map((knob) => (
        <label key={knob.key} title={`motion.${knob.key}`}>
          <span>{label(knob)}</span>
          <b>
            {Number(knob.value.toPrecision(3))} {knob.unit}
          </b>
          <input
            type="range"
            min={knob.least}
            max={knob.most}
            step={10 ** Math.floor(Math.log10((knob.most - knob.least) / 50))}
            value={knob.value}
            onInput={({ currentTarget }) => tuning.change(knob.key, `${currentTarget.value} ${knob.unit}`)}
          />
        </label>
      ))}
      {tuning.refusal && <p role="alert">{tuning.refusal}</p>}
      <footer>
        <button type="button" disabled={!tuning.isChanged} onClick={tuning.reset}>
          {words.reset}
        </button>
        <button type="button" onClick={() => download('rig-tuned.toml', tuning.toml(), 'text/plain')}>
          <Icon name="save" />
          {words.save}
        </button>
      </footer>
      <small>{words.only_preview}</small>
    </div>
  );
}
