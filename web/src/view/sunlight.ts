// The light of each season and the one lighting curve, for what the worker bakes and for what the shaders draw.

import type { Season } from '../generated/types/Season';

export type Rgb = [number, number, number];

export interface Daylight {
  /** What a color is multiplied by in full shade and in full sun. */
  shade: Rgb;
  sunlit: Rgb;
  /** The sky overhead, halfway down, and at the horizon away from the sun and under it. */
  zenith: Rgb;
  lowSky: Rgb;
  horizon: Rgb;
  afterglow: Rgb;
  /** What the ground throws up onto vehicles. */
  bounce: Rgb;
}

export const DAYLIGHT: Record<Season, Daylight> = {
  summer: {
    shade: [0.57, 0.64, 0.78],
    sunlit: [1.14, 1.07, 0.94],
    zenith: [0.27, 0.52, 0.82],
    lowSky: [0.5, 0.73, 0.91],
    horizon: [0.84, 0.89, 0.92],
    afterglow: [1, 0.91, 0.76],
    bounce: [0.69, 0.64, 0.49],
  },
  winter: {
    shade: [0.6, 0.7, 0.89],
    sunlit: [1.1, 1.04, 0.96],
    zenith: [0.22, 0.42, 0.76],
    lowSky: [0.48, 0.66, 0.9],
    horizon: [0.9, 0.84, 0.9],
    afterglow: [1, 0.87, 0.72],
    bounce: [0.86, 0.88, 0.95],
  },
};

/** Under a sun whose height (the sine of its elevation) is less than this, level ground is lit as if it were this. */
const LOW_SUN = 0.45;

/** How much sun a face gets, 0 to 1, from the cosine of its angle to it. Level ground stays bright under a low sun. */
export function sunlight(facing: number, sunHeight: number): number {
  const share = Math.min(Math.max(facing * 1.05 * Math.max(LOW_SUN / sunHeight, 1) + 0.04, 0), 1);
  return share * (2 - share);
}

export const SUNLIGHT_GLSL = /* glsl */ `
uniform vec3 ${Object.keys(DAYLIGHT.summer)};

float sunlight(float facing) {
  float share = clamp(facing * 1.05 * max(${LOW_SUN} / sun.z, 1.0) + 0.04, 0.0, 1.0);
  return share * (2.0 - share);
}`;
