// Where the land shades itself, for any sun: nested square maps around the viewer, each swept once away from the sun.

import type { Source } from './patch';

/** Half of each map's side, m, from the finest to the coarsest. */
export const HALF_SIDES = [40, 200, 1000, 5000];
/** A map moves in steps of this share of its half side, so that its heights can be kept in between. */
const STRIDE = 0.25;
/** The byte at a shadow's edge, and how much less it is on level ground in the sun. */
export const [EDGE, LEVEL] = [128, 40];

export interface LandShadows {
  /** The middle of each map, m. */
  centers: number[][];
  texels: number;
  /** The maps one after another, each row by row from the south-west. Over `EDGE` is in shadow. */
  bytes: Uint8Array;
}

export const centersAround = (at: readonly number[]) =>
  HALF_SIDES.map((half) => [0, 1].map((axis) => Math.round(at[axis] / (STRIDE * half)) * STRIDE * half));

/** A worker serves one world. */
const kept: { key: string; heights: Float32Array }[] = [];

export function buildLandShadows(
  source: Pick<Source, 'heights'>,
  sun: readonly number[],
  at: readonly number[],
  texels: number,
): LandShadows {
  const [centers, bytes] = [centersAround(at), new Uint8Array(HALF_SIDES.length * texels * texels)];
  const rise = sun[2] / Math.hypot(sun[0], sun[1]);
  let outer = (_x: number, _y: number) => 0;
  for (let map = HALF_SIDES.length - 1; map >= 0; map--) {
    const spacing = (2 * HALF_SIDES[map]) / texels;
    const [west, south] = centers[map].map((middle) => middle - HALF_SIDES[map] + spacing / 2);
    const key = `${west} ${south} ${texels}`;
    if (kept[map]?.key !== key) kept[map] = { key, heights: source.heights(west, south, spacing, texels) };
    const entering = (column: number, row: number) => outer(west + column * spacing, south + row * spacing);
    const depths = sweep(kept[map].heights, texels, spacing, sun, entering);
    const gain = LEVEL / (spacing * Math.max(rise, 0.03));
    const part = new Uint8ClampedArray(bytes.buffer, map * depths.length, depths.length);
    for (let i = 0; i < depths.length; i++) part[i] = EDGE + gain * depths[i];
    outer = (x, y) => depths[Math.round((y - south) / spacing) * texels + Math.round((x - west) / spacing)];
  }
  return { centers, texels, bytes };
}

/**
 * How far the top of the shadow lies above each sample, m; negative in the sun. `entering` gives that at the edges.
 * The top at one sample is the higher of ground and shadow one line nearer the sun, less the ray's fall in between.
 */
function sweep(
  heights: Float32Array,
  count: number,
  spacing: number,
  sun: readonly number[],
  entering: (column: number, row: number) => number,
): Float32Array {
  const byRows = Math.abs(sun[1]) > Math.abs(sun[0]);
  const [main, side] = byRows ? [sun[1], sun[0]] : [sun[0], sun[1]];
  const [lineStep, step] = byRows ? [count, 1] : [1, count];
  const [fall, slant, lean] = [(spacing * sun[2]) / Math.abs(main), Math.abs(side / main), Math.sign(side)];
  const depths = new Float32Array(count * count);
  let [before, tops] = [new Float32Array(count), new Float32Array(count)];
  for (let n = 0; n < count; n++) {
    const line = main > 0 ? count - 1 - n : n;
    for (let i = 0; i < count; i++) {
      const [at, beside] = [line * lineStep + i * step, i + lean];
      if (n === 0 || beside < 0 || beside >= count) depths[at] = byRows ? entering(i, line) : entering(line, i);
      else depths[at] = before[i] + (before[beside] - before[i]) * slant - fall - heights[at];
      tops[i] = heights[at] + Math.max(depths[at], 0);
    }
    [before, tops] = [tops, before];
  }
  return depths;
}
