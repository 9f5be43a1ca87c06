// Everything drawn over the ride.

import type { App } from '../app';
import type { Frame } from '../generated/types/Frame';
import type { Scene } from '../generated/types/Scene';
import type { Device } from '../input/device';
import { useStore } from '../store';
import { fill, text } from '../text';
import { Balance } from './balance';
import { withCode } from './code';
import { Icon } from './icons';
import { Keys, WithKeys } from './keys';
import { LessonCard, Objective } from './lesson';
import { Phone } from './phone';
import { Rewind } from './rewind';
import { TouchControls } from './touch';

/** How long the basic controls and the notes on a loaded file stay, s. */
const BASICS_STAY = 40;
const NOTES_STAY = 10;
const BASICS = ['forward', 'back', 'steer', 'lean', 'rewind'] as const;

export function Hud({ app, scene, frozen }: { app: App; scene: Scene; frozen?: boolean }) {
  const frame = useStore(app.frame);
  const { units, forces } = useStore(app.settings);
  const device = useStore(app.controls.device);
  if (!frame) return null;
  const { lesson, rewind, fault } = frame;
  const seconds = frame.tick / scene.tick_rate;
  const hint = frozen ? text.page.paused : !rewind && frame.phone.hint;

  return (
    <main class={device === 'touch' ? 'hud touch' : 'hud'}>
      {rewind && <Rewind rewind={rewind} />}
      <div class="corner">
        {lesson?.state === 'riding' ? (
          <Objective lesson={lesson} />
        ) : (
          !lesson && device !== 'touch' && seconds < BASICS_STAY && <Basics device={device} />
        )}
        {seconds < NOTES_STAY && <Notes warnings={scene.warnings} device={device} />}
      </div>
      <nav class="shortcuts">
        {device === 'keyboard' && (
          <button type="button" onClick={() => app.showMenu('controls')}>
            <Keys control="help" device={device} /> {text.page.menu.pages.controls}
          </button>
        )}
        <button type="button" onClick={() => app.showMenu()}>
          <Keys control="menu" device={device} /> {text.page.menu.open}
        </button>
      </nav>
      {fault ? (
        <Fault fault={fault} device={device} />
      ) : (
        lesson && !rewind && <LessonCard lesson={lesson} device={device} />
      )}
      <div class="hints" role="status">
        {hint && (
          <p key={hint}>
            <WithKeys sentence={hint} device={device} />
          </p>
        )}
      </div>
      <Balance balance={frame.vehicles[0].balance} forces={forces} />
      <Phone frame={frame} hasFourWheelDrive={scene.vehicles[0].has_four_wheel_drive} units={units} device={device} />
      {device === 'touch' && <TouchControls app={app} hasFourWheelDrive={scene.vehicles[0].has_four_wheel_drive} />}
    </main>
  );
}

function Basics({ device }: { device: Device }) {
  return (
    <dl class="basics">
      {BASICS.flatMap((control) => [
        <dt key={control}>
          <Keys control={control} device={device} />
        </dt>,
        <dd key={`${control} does`}>{text.page.controls.basics[control]}</dd>,
      ])}
    </dl>
  );
}

function Notes({ warnings, device }: { warnings: string[]; device: Device }) {
  if (warnings.length === 0) return null;
  return (
    <div class="notes" role="status">
      <b>
        <WithKeys
          sentence={fill(warnings.length === 1 ? text.page.files.one_note : text.page.files.notes, {
            count: warnings.length,
          })}
          device={device}
        />
      </b>
      <p>{withCode(warnings[0])}</p>
    </div>
  );
}

function Fault({ fault, device }: { fault: NonNullable<Frame['fault']>; device: Device }) {
  return (
    <section class="lesson-card failed" role="alert">
      <span class="seal">
        <Icon name="danger" />
      </span>
      <h2>{text.page.fault.title}</h2>
      <p>{fault}</p>
      <footer>
        <span>
          <WithKeys sentence={text.page.fault.remedy} device={device} />
        </span>
      </footer>
    </section>
  );
}
