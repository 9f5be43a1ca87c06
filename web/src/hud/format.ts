// SI values as a person reads them.

import type { Settings } from '../settings';
import { text } from '../text';

const MILE = 1609.344;
const FOOT = 0.3048;

export function speedIn(units: Settings['units'], metersPerSecond: number): number {
  return Math.round((metersPerSecond * 3600) / (units === 'mph' ? MILE : 1000));
}

export function distanceIn(units: Settings['units'], meters: number): string {
  const { feet, miles, kilometers } = text.page.phone;
  if (units === 'mph') {
    return meters < MILE / 2 ? `${Math.round(meters / FOOT)} ${feet}` : `${(meters / MILE).toFixed(1)} ${miles}`;
  }
  return meters < 1000
    ? `${Math.round(meters)} ${text.page.phone.meters}`
    : `${(meters / 1000).toFixed(1)} ${kilometers}`;
}

export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function stopwatch(seconds: number): string {
  return `${clock(seconds)}.${Math.floor(10 * Math.max(0, seconds)) % 10}`;
}

/** Rounded, so that a vehicle at rest changes nothing in the document and nothing is painted again. */
export function degrees(radians: number): number {
  return Math.round((radians * 180) / Math.PI);
}
