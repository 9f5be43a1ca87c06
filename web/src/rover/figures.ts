// The monitor's figures as a person reads them.

import type { Level } from '../generated/types/Level';
import { degrees } from '../hud/format';

/** Never "-0". */
export function fixed(value: number, digits: number): string {
  return (Number(value.toFixed(digits)) + 0).toFixed(digits).replace('-', '−');
}

/** Degrees clockwise from north, 0 to 359, of a heading in radians counterclockwise from east. */
export function compass(heading: number): number {
  return (((90 - degrees(heading)) % 360) + 360) % 360;
}

export function fromCompass(angle: number): number {
  return ((90 - angle) * Math.PI) / 180;
}

export function slipLevel(slip: number): Level {
  return Math.abs(slip) > 0.6 ? 'danger' : Math.abs(slip) > 0.25 ? 'caution' : 'safe';
}
