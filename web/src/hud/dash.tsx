// A car's or a motorcycle's instruments, for the views from outside. In the cockpit only the messages and the goal remain.

import type { ComponentChildren } from 'preact';
import type { Frame } from '../generated/types/Frame';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { Device } from '../input/device';
import type { Settings } from '../settings';
import { fill, text } from '../text';
import { degrees, distanceIn, speedIn } from './format';
import { Icon } from './icons';
import { LightsLamp } from './lights-lamp';
import { Messages } from './phone';

const RPM = 60 / (2 * Math.PI);
/** The tachometer's arc: its radius, and its sweep about the top, rad. */
const RADIUS = 44;
const SWEEP = 4.3;
const ASSISTS = { four: ['abs', 'traction', 'stability'], two: ['abs', 'traction', 'airbag'] } as const;

interface Props {
  frame: Frame;
  vehicle: SceneVehicle;
  hasDials: boolean;
  units: Settings['units'];
  device: Device;
  /** Shown above the dials. */
  children?: ComponentChildren;
}

export function Dash({ frame, vehicle, hasDials, units, device, children }: Props) {
  const { target, speed } = frame.phone;
  const now = frame.vehicles[0];
  const top = vehicle.abilities.top_engine_speed * RPM;
  return (
    <section class="dash" aria-label={text.panel.dash.label}>
      <Messages frame={frame} device={device} />
      {target && !frame.navigation && (
        <p class="target">
          <i style={{ rotate: `${-degrees(target.bearing)}deg` }}>
            <Icon name="up" />
          </i>
          <span>{target.label}</span>
          <b>{distanceIn(units, target.distance)}</b>
        </p>
      )}
      {children}
      {hasDials && (
        <div class="cluster">
          <Lamps vehicle={vehicle} now={now} />
          <div class="tach">
            {top > 0 ? (
              <Tachometer speed={Math.abs(now.engine_speed) * RPM} top={top} />
            ) : (
              <PowerMeter share={now.dash.engine_load} />
            )}
            <strong>{speedIn(units, speed)}</strong>
            <span>{text.page.phone.speed[units]}</span>
            <b title={text.page.phone.gear}>{gearName(now, vehicle.abilities.gear_count)}</b>
          </div>
        </div>
      )}
    </section>
  );
}

function gearName({ gear, dash }: VehicleFrame, count: number): string {
  const { reverse, neutral, drive } = text.page.phone.gears;
  if (gear <= 0) return gear < 0 ? reverse : neutral;
  return `${dash.manual ? text.panel.dash.manual : drive}${count > 1 ? gear : ''}`;
}

/** An assist that is switched off is struck through, and one at work is filled. */
function Lamps({ vehicle, now }: { vehicle: SceneVehicle; now: VehicleFrame }) {
  const [names, words] = [text.page.cockpit, text.panel.dash];
  const { is_single_track } = vehicle.abilities;
  return (
    <ul class="lamps">
      {ASSISTS[is_single_track ? 'two' : 'four'].map((assist) => {
        const state = now.dash[assist] ? 'acting' : vehicle.abilities.fitted[assist] ? 'ready' : 'off';
        return (
          <li key={assist} class={state} aria-label={fill(words[state], { name: names[assist] })}>
            {names[assist]}
          </li>
        );
      })}
      <LightsLamp lights={now.dash.lights} />
      {!is_single_track && (
        <li
          class={now.dash.handbrake > 0 ? 'pulled' : 'ready'}
          aria-label={words.handbrake}
          aria-hidden={!now.dash.handbrake}
        >
          ({names.handbrake})
        </li>
      )}
    </ul>
  );
}

/** The point `share` of the way round the dial. */
function at(share: number, radius: number): number[] {
  const angle = SWEEP * (share - 0.5);
  return [50 + radius * Math.sin(angle), 50 - radius * Math.cos(angle)].map((it) => Math.round(it * 10) / 10);
}

function arc(from: number, to: number): string {
  return `M${at(from, RADIUS)}A${RADIUS} ${RADIUS} 0 ${Number((to - from) * SWEEP > Math.PI)} 1 ${at(to, RADIUS)}`;
}

/** Both in rpm. */
function Tachometer({ speed, top }: { speed: number; top: number }) {
  const step = 1000 * Math.ceil(top / 9000);
  const end = step * Math.ceil((top * 1.02) / step);
  const shown = Math.min(end, Math.round(speed / 50) * 50);
  return (
    <svg viewBox="0 0 100 100" role="img" aria-label={`${shown} ${text.panel.dash.rpm}`}>
      <path class="track" d={arc(0, 1)} />
      <path class="red" d={arc(top / end, 1)} />
      <path class={speed > 0.94 * top ? 'revs high' : 'revs'} d={arc(0, shown / end)} />
      {Array.from({ length: end / step + 1 }, (_, index) => {
        const [x, y] = at((index * step) / end, RADIUS - 9);
        return (
          <text key={index} x={x} y={y}>
            {(index * step) / 1000}
          </text>
        );
      })}
    </svg>
  );
}

/** For a motor, which has no speed worth showing. */
function PowerMeter({ share }: { share: number }) {
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <path class="track" d={arc(0, 1)} />
      <path class="revs" d={arc(0, share)} />
    </svg>
  );
}
