// Channels in the units that an engineer reads on a plot. Logs stay SI.

import type { SceneChannel } from '../generated/types/SceneChannel';
import { speedIn } from '../hud/format';
import type { Settings } from '../settings';
import { text } from '../text';

export interface Shown extends SceneChannel {
  /** From SI to `unit`. */
  factor: number;
}

const DEGREES = 180 / Math.PI;
const SHAFTS = /(^|[._])(spin|speed)$/;

export function shown(channel: SceneChannel, units: Settings['units']): Shown {
  const as = (unit: string, factor: number) => ({ ...channel, unit, factor });
  if (channel.unit === 'rad') return as('deg', DEGREES);
  if (channel.unit === 'rad/s')
    return SHAFTS.test(channel.name) ? as(text.panel.dash.rpm, DEGREES / 6) : as('deg/s', DEGREES);
  if (channel.unit === 'm/s') return as(text.page.phone.speed[units], speedIn(units, 1e6) / 1e6);
  return as(channel.unit, 1);
}

/** With as many decimals as its size deserves. */
export function reading(value: number | null | undefined): string {
  if (typeof value !== 'number' || !Number.isFinite(value)) return '–';
  const size = Math.abs(value);
  const digits = value.toFixed(size >= 100 ? 0 : size >= 10 ? 1 : 2);
  return Number(digits) === 0 ? '0.00' : digits.replace('-', '−');
}
