// A rover's instruments and switches, where a quad has its phone.

import type { App } from '../app';
import type { Frame } from '../generated/types/Frame';
import type { MonitorFrame } from '../generated/types/MonitorFrame';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import { Compass } from '../hud/compass';
import { degrees } from '../hud/format';
import { Icon } from '../hud/icons';
import { Keys } from '../hud/keys';
import { Messages } from '../hud/phone';
import type { Device } from '../input/device';
import { text } from '../text';
import { compass, fixed, slipLevel } from './figures';
import { GoalBox } from './goal';
import { Plan } from './plan';
import './rover.css';

interface Props {
  app: App;
  frame: Frame;
  monitor: MonitorFrame;
  vehicle: SceneVehicle;
  device: Device;
}

const SPEEDS = ['ground_speed', 'wheel_speed', 'target_speed'] as const;

export function Monitor({ app, frame, monitor, vehicle, device }: Props) {
  const words = text.rover;
  const scale = Math.max(monitor.pace, ...SPEEDS.map((name) => Math.abs(monitor[name])));
  const toggle = (name: 'tank_steering' | 'leveling') =>
    monitor[name] !== null && (
      <button type="button" aria-pressed={monitor[name]} onClick={() => app.act(name)}>
        {device === 'keyboard' && <Keys control={name} device={device} />}
        {words[name]}
      </button>
    );
  const [energy, energyUnit] = monitor.energy < 1e6 ? [monitor.energy / 1e3, 'kJ'] : [monitor.energy / 1e6, 'MJ'];
  return (
    <section class="rover" aria-label={words.label}>
      <div class="rover-face">
        <header>
          <h2>{vehicle.title}</h2>
          {toggle('tank_steering')}
          {toggle('leveling')}
        </header>
        <div class="rover-motion">
          <figure>
            <Compass heading={monitor.heading} target={frame.phone.target} />
            <figcaption>
              {words.heading} <b data-reading="heading">{compass(monitor.heading)}°</b>
            </figcaption>
          </figure>
          <dl class="rover-speeds">
            {SPEEDS.map((name) => (
              <div key={name} class={name}>
                <dt>{words[name]}</dt>
                <dd data-reading={name}>
                  {fixed(monitor[name], scale < 0.3 ? 3 : 2)} <small>m/s</small>
                  <i style={{ scale: `${(Math.abs(monitor[name]) / scale).toFixed(2)} 1` }} />
                </dd>
              </div>
            ))}
          </dl>
        </div>
        <Plan monitor={monitor} outline={vehicle.outline} />
        <dl class="rover-tiles">
          <Tile name="slip" value={fixed(100 * monitor.slip, 0)} unit="%" level={slipLevel(monitor.slip)} />
          <Tile name="sinkage" value={fixed(1000 * monitor.sinkage, 0)} unit="mm" />
          <Tile
            name="motor_torque"
            value={fixed(monitor.motor_torque, monitor.motor_torque < 9.9 ? 1 : 0)}
            unit="N·m"
          />
          <Tile name="energy" value={fixed(energy, energy < 99 ? 1 : 0)} unit={energyUnit} />
        </dl>
        <div class="rover-pace">
          <span>{words.pace}</span>
          <button type="button" aria-label={text.page.controls.actions.slower} onClick={() => app.act('slower')}>
            <Icon name="minus" />
          </button>
          <b data-reading="pace">{fixed(monitor.pace, 2)} m/s</b>
          <button type="button" aria-label={text.page.controls.actions.faster} onClick={() => app.act('faster')}>
            <Icon name="plus" />
          </button>
        </div>
        <GoalBox key={vehicle.name} monitor={monitor} send={(goal) => app.send({ type: 'goal', goal })} />
      </div>
    </section>
  );
}

interface TileProps {
  name: 'slip' | 'sinkage' | 'motor_torque' | 'energy';
  value: string;
  unit: string;
  level?: string;
}

function Tile({ name, value, unit, level }: TileProps) {
  return (
    <div class={level}>
      <dt>{text.rover[name]}</dt>
      <dd data-reading={name}>
        {value} <small>{unit}</small>
      </dd>
    </div>
  );
}

/** Over the view through the mast's camera. */
export function Viewfinder({ mast: [pan, tilt] }: { mast: [number, number] }) {
  return (
    <div class="rover-sight">
      <svg viewBox="-60 -40 120 80" aria-hidden="true">
        <path d="M-58-28v-10h10M58-28v-10h-10M-58 28v10h10M58 28v10h-10M-6 0h4M6 0h-4M0-6v4M0 6v-4" />
      </svg>
      <p>
        {text.rover.pan} <b>{degrees(pan)}°</b> {text.rover.tilt} <b>{degrees(tilt)}°</b>
      </p>
    </div>
  );
}

export function RoverNotes({ frame, device }: Pick<Props, 'frame' | 'device'>) {
  return (
    <div class="rover-notes">
      <Messages frame={frame} device={device} />
    </div>
  );
}

export function RoverBasics({ hasMast, device }: { hasMast: boolean; device: Device }) {
  const rows = Object.entries(text.rover.basics).filter(([control]) => hasMast || control !== 'mast');
  return (
    <dl class="basics">
      {rows.flatMap(([control, does]) => [
        <dt key={control}>
          <Keys control={control} device={device} />
        </dt>,
        <dd key={`${control} does`}>{does}</dd>,
      ])}
    </dl>
  );
}
