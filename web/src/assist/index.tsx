// Beside the speed: the posted limit, the cruise control, and look-ahead's active pedal.

import type { App } from '../app';
import type { AheadFrame } from '../generated/types/AheadFrame';
import type { CruiseFrame } from '../generated/types/CruiseFrame';
import { distanceIn, speedIn } from '../hud/format';
import { Icon } from '../hud/icons';
import { Keys } from '../hud/keys';
import type { Device } from '../input/device';
import type { Settings } from '../settings';
import { fill, text } from '../text';
import { LimitSign, Pictogram } from './symbols';
import './assist.css';

export { WarningBand } from './warning';

type Units = Settings['units'];

/** m³ and m. */
const [GALLON, MILE] = [3.785411784e-3, 1609.344];

interface Props {
  app: App;
  ahead: AheadFrame;
  units: Units;
  device: Device;
}

export function AssistPanel({ app, ahead, units, device }: Props) {
  return (
    <section class="assist" aria-label={text.assist.label}>
      {ahead.accelerator && <LookAhead ahead={ahead} accelerator={ahead.accelerator} units={units} />}
      <div class="assist-row">
        {ahead.limit !== null && <LimitSign speed={speedIn(units, ahead.limit)} />}
        {ahead.cruise && <Cruise app={app} cruise={ahead.cruise} units={units} device={device} />}
      </div>
    </section>
  );
}

function Cruise({ app, cruise, units, device }: Omit<Props, 'ahead'> & { cruise: CruiseFrame }) {
  const words = text.assist.cruise;
  const { state, lead } = cruise;
  if (!state) {
    return (
      <button type="button" class="assist-cruise off" title={words.switch_on} onClick={() => app.act('cruise')}>
        {device === 'keyboard' && <Keys control="cruise" device={device} />}
        <Pictogram name="cruise" /> {words.name}
      </button>
    );
  }
  const seconds = cruise.gap.toFixed(1);
  return (
    <div class={`assist-cruise ${state}`}>
      <button type="button" aria-label={words.slower} onClick={() => app.act('cruise_slower')}>
        <Icon name="minus" />
      </button>
      <button type="button" class="assist-set" title={words.switch_off} onClick={() => app.act('cruise')}>
        <b>{speedIn(units, cruise.speed)}</b>
        <small>{words.states[state]}</small>
      </button>
      <button type="button" aria-label={words.faster} onClick={() => app.act('cruise_faster')}>
        <Icon name="plus" />
      </button>
      <button
        type="button"
        class="assist-gap"
        aria-label={fill(words.gap, { seconds })}
        onClick={() => app.act('cruise_gap')}
      >
        <Pictogram name="rear" class={lead === null ? 'absent' : undefined} />
        <small>{fill(words.seconds, { seconds })}</small>
      </button>
    </div>
  );
}

function LookAhead({ ahead, accelerator, units }: { ahead: AheadFrame; accelerator: number[]; units: Units }) {
  const words = text.assist.prompts;
  const { prompt, consumption, pedal_forces } = ahead;
  const [place, point] = accelerator.map((share) => `${Math.round(100 * share)}%`);
  const isBraking = pedal_forces[1] < 0;
  const isCruising = ahead.cruise?.state && ahead.cruise.state !== 'overridden';
  const advice = isCruising ? words.coasting : isBraking ? words.brake : words.lift;
  const why = prompt && fill(words.reasons[prompt.reason], { speed: speedIn(units, prompt.speed) });
  const where = prompt && prompt.distance >= 10 && distanceIn(units, 10 * Math.round(prompt.distance / 10));
  return (
    <div class={`assist-pedal${prompt ? (isBraking ? ' braking' : ' lifting') : ''}`}>
      <Pictogram name={prompt && !isCruising ? 'foot' : 'leaf'} />
      <p>
        <b>{prompt ? advice : words.none}</b>
        <small>{prompt ? [why, where].filter(Boolean).join(' · ') : consumptionIn(units, consumption)}</small>
      </p>
      <span class="assist-travel" role="img" aria-label={words.pedal}>
        <i class="stiff" style={{ left: point }} />
        <i class="pressed" style={{ width: place }} />
      </span>
    </div>
  );
}

/** From m³ for each meter. */
function consumptionIn(units: Units, consumption: number | null): string {
  const figure = consumption && (units === 'mph' ? GALLON / MILE / consumption : 1e8 * consumption).toFixed(1);
  return `${figure ?? '–'} ${text.assist.consumption[units]}`;
}
