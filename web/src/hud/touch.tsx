// On-screen controls: steering for the left thumb, pedals for the right, and a stick to lean with.

import type { ComponentChildren } from 'preact';
import type { App } from '../app';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { Action } from '../input/bindings';
import type { Fingers, Grip } from '../input/touch';
import { useStore } from '../store';
import { text } from '../text';
import { Icon, type IconName } from './icons';

/** The throttle at the foot of its pedal. It is full from three quarters of the way up. */
const LEAST_THROTTLE = 0.3;
/** A stick is at its end this far from its middle to its edge. */
const THROW = 0.7;

/** From where a finger is on a control, -1 to 1 within it, rightward and upward. */
type ToGrip = (x: number, y: number) => Grip;

const share = (value: number) => Math.min(1, Math.max(0, value));
const steer: ToGrip = (x) => ({ left: share(-x / THROW), right: share(x / THROW) });
const lean: ToGrip = (x, y) => ({
  lean_left: share(-x / THROW),
  lean_right: share(x / THROW),
  lean_forward: share(y / THROW),
  lean_back: share(-y / THROW),
});
const mast: ToGrip = (x, y) => ({
  mast_left: share(-x / THROW),
  mast_right: share(x / THROW),
  mast_up: share(y / THROW),
  mast_down: share(-y / THROW),
});
/** With both thumbs busy, sliding one off the side of the throttle leans. */
const throttle: ToGrip = (x, y) => ({
  forward: LEAST_THROTTLE + (1 - LEAST_THROTTLE) * share((y + 1) / 1.5),
  lean_left: share((-x - 0.8) * 2),
  lean_right: share((x - 0.8) * 2),
});

/** A car's or a motorcycle's brakes can lock its wheels, so they are metered as the throttle is. */
const brake: ToGrip = (x, y) => ({ back: throttle(x, y).forward });

export function TouchControls({ app, vehicle, now }: { app: App; vehicle: SceneVehicle; now: VehicleFrame }) {
  const { can_lean, has_cabin, gear_count, has_clutch_pedal, is_single_track } = vehicle.abilities;
  const { fingers } = app.controls;
  useStore(fingers);
  const words = text.page.touch;
  const between = (more: Action, less: Action) => fingers.strength(more) - fingers.strength(less);
  const tool = (action: keyof typeof words & Action, icon: IconName) => (
    // A click comes only from a lone finger, and the other thumb is usually down.
    <button type="button" onPointerDown={() => app.act(action)} onClick={({ detail }) => detail || app.act(action)}>
      <Icon name={icon} />
      {words[action]}
    </button>
  );
  const held = (action: keyof typeof words & Action, icon?: IconName) => (
    <Control name={action} fingers={fingers} grip={() => ({ [action]: 1 })}>
      <i style={{ scale: `1 ${fingers.strength(action)}` }} />
      {icon && <Icon name={icon} />}
      <b>{words[action]}</b>
    </Control>
  );
  return (
    <section class="touch-controls" aria-label={words.label} onContextMenu={(event) => event.preventDefault()}>
      <Control name="steer" fingers={fingers} grip={steer}>
        <Icon name="left" />
        <span class="knob" style={{ '--x': between('right', 'left') }}>
          {words.steer}
        </span>
        <Icon name="right" />
      </Control>
      {((can_lean && !is_single_track) || vehicle.abilities.is_on_foot) && (
        <Control name="lean" fingers={fingers} grip={lean}>
          <span
            class="knob"
            style={{ '--x': between('lean_right', 'lean_left'), '--y': between('lean_back', 'lean_forward') }}
          >
            {words.lean}
          </span>
        </Control>
      )}
      {vehicle.abilities.has_mast && (
        <Control name="lean" fingers={fingers} grip={mast}>
          <span
            class="knob"
            style={{ '--x': between('mast_right', 'mast_left'), '--y': between('mast_down', 'mast_up') }}
          >
            {words.mast}
          </span>
        </Control>
      )}
      {has_cabin && (
        <div class="levers">
          {held('handbrake')}
          {now.dash.stalled ? held('starter', 'power') : has_clutch_pedal && now.dash.manual && held('clutch')}
        </div>
      )}
      {(has_cabin || is_single_track) && gear_count > 1 && (
        <div class="tools shifts">
          {tool('shift_up', 'plus')}
          {tool('shift_down', 'minus')}
        </div>
      )}
      <Control name="back" fingers={fingers} grip={has_cabin || is_single_track ? brake : () => ({ back: 1 })}>
        <i style={{ scale: `1 ${fingers.strength('back')}` }} />
        <Icon name="down" />
        <b>{words.back}</b>
      </Control>
      <Control name="forward" fingers={fingers} grip={throttle}>
        <i style={{ scale: `1 ${fingers.strength('forward')}` }} />
        <Icon name="up" />
        <b>{words.forward}</b>
      </Control>
      {held('rewind', 'rewind')}
      <div class="tools">
        {tool('reset', 'upright')}
        {tool('retry', 'restart')}
        {tool('camera', 'camera')}
        {vehicle.has_four_wheel_drive && tool('four_wheel_drive', 'axles')}
      </div>
    </section>
  );
}

interface ControlProps {
  name: string;
  fingers: Fingers;
  grip: ToGrip;
  children: ComponentChildren;
}

/** A finger keeps the control that it came down on, wherever it slides. */
function Control({ name, fingers, grip, children }: ControlProps) {
  const follow = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    fingers.hold(pointerId, grip((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height));
  };
  return (
    <div
      class={`control control-${name}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={(event) => fingers.value.has(event.pointerId) && follow(event)}
    >
      {children}
    </div>
  );
}
