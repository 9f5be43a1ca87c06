// A gamepad stands in for the haptic devices: its heavy motor for the handle, its light one for the glove, and the
// triggers' motors for the throttle and the active pedals.

import type { Frame } from '../generated/types/Frame';
import { connected } from '../input/gamepad';

/** An effect lasts this long, ms, so that the pad falls still by itself if frames stop coming. */
const DURATION = 250;
/** The force on a pedal that is a trigger's whole rumble, N. */
const FULL_FORCE = 100;
/** Without motors in the triggers, the heavy one takes this share of their part. */
const IN_PLACE = 0.5;

export class Rumble {
  private played = { levels: '', at: 0 };

  /** Without a frame the pad is stilled. */
  feel(frame: Frame | undefined) {
    const isRunning = frame && !(frame.paused || frame.rewind || frame.debrief || frame.fault || frame.choice);
    const ahead = isRunning ? frame.vehicles[0].dash.ahead : null;
    const { throttle = 0, handle = 0, glove = 0 } = ahead?.haptics ?? {};
    const [accelerator, brake] = ahead?.pedal_forces ?? [0, 0];
    // Only a foot on the accelerator feels it push.
    const pushing = ahead && frame?.vehicles[0].controls.throttle ? accelerator / FULL_FORCE : 0;
    const [leftTrigger, rightTrigger] = [Math.abs(brake) / FULL_FORCE, Math.max(throttle, pushing)];
    const levels = [handle, glove, leftTrigger, rightTrigger].some(Boolean) ? `${[handle, glove, throttle]}` : '';
    const now = performance.now();
    if (levels === this.played.levels && (!levels || now - this.played.at < DURATION / 2)) return;
    this.played = { levels, at: now };
    for (const { vibrationActuator: motors } of connected()) {
      const hasTriggers = (motors as { effects?: string[] } | undefined)?.effects?.includes('trigger-rumble');
      const strongMagnitude = hasTriggers ? handle : Math.max(handle, IN_PLACE * Math.max(leftTrigger, rightTrigger));
      const effect = { duration: DURATION, strongMagnitude, weakMagnitude: glove, leftTrigger, rightTrigger };
      const done = levels
        ? motors?.playEffect(hasTriggers ? 'trigger-rumble' : 'dual-rumble', effect)
        : motors?.reset();
      // A hidden page is refused.
      done?.catch(() => {});
    }
  }
}
