// Everything drawn over the ride.

import { useState } from 'preact/hooks';
import type { App } from '../app';
import { AssistPanel, WarningBand } from '../assist';
import type { Abilities } from '../generated/types/Abilities';
import type { Frame } from '../generated/types/Frame';
import type { Host } from '../host/host';
import type { Device } from '../input/device';
import { Minimap } from '../map';
import { BadgeRow, riders } from '../progress';
import { PROVING_GROUND } from '../ride/choice';
import { garage } from '../ride/garage';
import { RigShortcuts } from '../rig/overlay';
import { Monitor, RoverBasics, RoverNotes, Viewfinder } from '../rover/monitor';
import { useStore } from '../store';
import { fill, text } from '../text';
import { WalkingBasics } from '../traffic/basics';
import { VrNotice, VrShortcut } from '../vr/page';
import { Display, Stimulus } from '../wayfinding/display';
import { Navigation, TurnSignal } from '../wayfinding/navigation';
import { Balance } from './balance';
import { ChoiceDialog } from './choice';
import { withCode } from './code';
import { Dash } from './dash';
import { Debrief } from './debrief';
import { focusView } from './dialog';
import { GearButtons, GearUp } from './gear';
import { Icon } from './icons';
import { Keys, WithKeys } from './keys';
import { Lean } from './lean';
import { LessonCard, Objective, RaceTimer } from './lesson';
import { Phone } from './phone';
import { Recording } from './recording';
import { Rewind } from './rewind';
import { RiggingLegend } from './rigging';
import { TouchControls } from './touch';

/** How long the basic controls and the notes on a loaded file stay, s. */
const BASICS_STAY = 40;
const NOTES_STAY = 10;
/** From this speed a rider has set off, m/s. */
const UNDER_WAY = 1.5;

export function Hud({ app, host }: { app: App; host: Host }) {
  const frame = useStore(app.frame);
  const { units } = useStore(app.settings);
  const device = useStore(app.controls.device);
  if (!frame) return null;
  const { debrief, replay, choice } = frame;
  const isRiding = !debrief && !replay;
  const { scene } = host;
  const credit = app.view?.stage.mapSource?.overview.credit;
  const hasCabin = scene.vehicles[0].abilities.has_cabin;
  const hasPanel = Boolean(app.state.value.panel) && isRiding;
  // A rig's screens seldom reach down to the cockpit's own dials.
  const isInside = frame.camera.mode === 'rider' && Boolean(scene.vehicles[0].outline.look?.cockpit) && !app.rig?.lens;
  const classes = { hud: true, touch: device === 'touch' && isRiding, 'beside-panel': hasPanel, inside: isInside };
  const isArriving =
    isRiding && !frame.lesson && frame.tick / scene.tick_rate < BASICS_STAY && scene.lessons.length > 0;

  return (
    // A clicked button must not keep the focus, where the brake key would press it again.
    <main
      class={Object.entries(classes)
        .flatMap(([name, is]) => (is ? name : []))
        .join(' ')}
      onPointerUp={() => setTimeout(releaseFocus)}
    >
      {replay && <Recording app={app} replay={replay} units={units} device={device} />}
      {!replay && <Riding app={app} host={host} frame={frame} isInside={isInside} />}
      {!replay && debrief && <Debrief app={app} debrief={debrief} units={units} device={device} />}
      {!replay && choice && <ChoiceDialog app={app} choice={choice} />}
      {credit && <small class="map-credit">{credit}</small>}
      <VrNotice />
      <nav class="shortcuts">
        <RigShortcuts app={app} />
        <VrShortcut app={app} />
        {isArriving && !hasCabin && !host.plan.seat && device === 'keyboard' && (
          <button type="button" onClick={() => app.choose('scenario', PROVING_GROUND)}>
            <Icon name="car" /> {text.page.menu.drive}
          </button>
        )}
        {isRiding && !frame.navigation && !frame.lesson && scene.destinations.length > 0 && (
          <button type="button" onClick={() => app.showMenu('roads')}>
            <Icon name="pin" /> {text.wayfinding.open}
          </button>
        )}
        {isRiding && scene.vehicles.length > 1 && (
          <button type="button" onClick={() => app.act('switch_vehicle')}>
            {device === 'keyboard' ? <Keys control="switch_vehicle" device={device} /> : <Icon name="car" />}{' '}
            {scene.vehicles.length > 2 ? text.panel.next : fill(text.panel.switch, { name: scene.vehicles[1].title })}
          </button>
        )}
        {isRiding &&
          !hasPanel &&
          (device === 'keyboard' ? hasCabin || scene.lessons.length === 0 : device === 'touch' && hasCabin) && (
            <button type="button" onClick={() => app.act('panel')}>
              {device === 'touch' ? <Icon name="plot" /> : <Keys control="panel" device={device} />} {text.panel.open}
            </button>
          )}
        {device === 'keyboard' && (
          <button type="button" onClick={() => app.showMenu('controls')}>
            <Keys control="help" device={device} /> {text.page.menu.pages.controls}
          </button>
        )}
        <button type="button" onClick={() => app.showMenu()}>
          {device === 'touch' ? <Icon name="menu" /> : <Keys control="menu" device={device} />} {text.page.menu.open}
        </button>
      </nav>
    </main>
  );
}

export function releaseFocus() {
  if (!document.querySelector('dialog:modal')) focusView();
}

function Riding({ app, host, frame, isInside }: { app: App; host: Host; frame: Frame; isInside: boolean }) {
  const { units, forces } = app.settings.value;
  const device = app.controls.device.value;
  const { rider } = useStore(riders);
  const [hasSetOff, setOff] = useState(false);
  const { scene } = host;
  const { lesson, rewind, fault, gear, phone } = frame;
  if (!hasSetOff && phone.speed > UNDER_WAY) setOff(true);
  if (frame.debrief) return null;

  const seconds = frame.tick / scene.tick_rate;
  const hint = app.state.value.frozen ? text.page.paused : !rewind && phone.hint;
  const { abilities } = scene.vehicles[0];
  const isGearingUp =
    !abilities.has_cabin &&
    !abilities.is_rover &&
    !abilities.is_on_foot &&
    !hasSetOff &&
    !lesson &&
    rider.attempts === 0 &&
    scene.lessons.length > 0;
  const { ahead } = frame.vehicles[0].dash;
  const hasFourWheelDrive = scene.vehicles[0].has_four_wheel_drive;
  const attempt = frame.journal.findLast(({ event }) => event.type === 'began')?.id;
  const vehicles = garage(host).flatMap(({ title, missing }) => (missing ? [] : [title]));
  return (
    <>
      {rewind && <Rewind rewind={rewind} />}
      <div class="corner">
        {lesson?.state === 'riding' ? <Objective lesson={lesson} /> : <BadgeRow lessons={scene.lessons} />}
        {!lesson && device !== 'touch' && seconds < BASICS_STAY && <Basics abilities={abilities} device={device} />}
        {app.settings.value.rigging && <RiggingLegend device={device} />}
        {seconds < NOTES_STAY && !app.state.value.panel && <Notes warnings={scene.warnings} device={device} />}
      </div>
      {lesson?.is_timed && lesson.state === 'riding' && (
        <RaceTimer time={lesson.time} best={rider.lessons[lesson.name]?.best_time} />
      )}
      {frame.navigation && !rewind && <Navigation navigation={frame.navigation} units={units} />}
      {!isInside && <TurnSignal frame={frame} />}
      {frame.dialog && <Display app={app} dialog={frame.dialog} device={device} />}
      {frame.stimulus !== null && (
        <Stimulus app={app} isLit={frame.stimulus} time={lesson?.time ?? seconds} device={device} />
      )}
      {ahead && !rewind && !fault && <WarningBand ahead={ahead} units={units} />}
      {fault && <Fault fault={fault} device={device} />}
      {lesson && !fault && !rewind && <LessonCard key={attempt} lesson={lesson} vehicles={vehicles} device={device} />}
      {isGearingUp ? (
        <GearUp app={app} gear={gear} device={device} />
      ) : (
        <GearButtons app={app} gear={gear} device={device} />
      )}
      <div class="hints" role="status">
        {hint && (
          <p key={hint}>
            <WithKeys sentence={hint} device={device} />
          </p>
        )}
      </div>
      <div class="map-box">
        <Minimap source={app.view?.stage.mapSource} frame={frame} />
      </div>
      {abilities.can_tip && <Balance balance={frame.vehicles[0].balance} forces={forces} />}
      {abilities.is_single_track && <Lean frame={frame} forces={forces} />}
      {abilities.has_mast && frame.monitor?.mast && frame.camera.mode === 'rider' && (
        <Viewfinder mast={frame.monitor.mast} />
      )}
      {frame.monitor && <RoverNotes frame={frame} device={device} />}
      {frame.monitor ? (
        <Monitor app={app} frame={frame} monitor={frame.monitor} vehicle={scene.vehicles[0]} device={device} />
      ) : abilities.has_cabin || abilities.is_single_track ? (
        <Dash frame={frame} vehicle={scene.vehicles[0]} hasDials={!isInside} units={units} device={device}>
          {ahead && <AssistPanel app={app} ahead={ahead} units={units} device={device} />}
        </Dash>
      ) : (
        <Phone frame={frame} hasFourWheelDrive={hasFourWheelDrive} units={units} device={device} />
      )}
      {device === 'touch' && <TouchControls app={app} vehicle={scene.vehicles[0]} now={frame.vehicles[0]} />}
    </>
  );
}

function Basics({ abilities, device }: { abilities: Abilities; device: Device }) {
  if (abilities.is_rover) return <RoverBasics hasMast={abilities.has_mast} device={device} />;
  if (abilities.is_on_foot) return <WalkingBasics device={device} />;
  const { can_lean, has_cabin, gear_count, is_single_track } = abilities;
  const shown = {
    forward: true,
    back: !is_single_track,
    brake: is_single_track,
    steer: true,
    lean: can_lean && !is_single_track,
    handbrake: has_cabin,
    shift: (has_cabin || is_single_track) && gear_count > 1,
    camera: has_cabin || is_single_track,
    rewind: true,
  };
  const controls = (Object.keys(shown) as (keyof typeof shown)[]).filter((control) => shown[control]);
  return (
    <dl class="basics">
      {controls.flatMap((control) => [
        <dt key={control}>
          <Keys control={control === 'brake' ? 'back' : control} device={device} />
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
