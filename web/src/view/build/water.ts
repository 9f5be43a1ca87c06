// A map of a lake's depth, for its color and its shoreline.

import { levelFor, Patch, type Source, tileSide } from './patch';

export interface WaterData {
  /** The south-west corner of the map and its extent, m. */
  corner: [number, number];
  size: [number, number];
  texels: number;
  /** Row by row from the south: the square root of the depth over `DEEP`, and the sun's visibility. */
  map: Uint8Array;
}

/** Water looks no different beyond this depth, m. */
const DEEP = 6;
const TEXELS = 256;

export function buildWater(source: Source, index: number): WaterData {
  const { level, outline } = source.scenery.water[index];
  const least = (axis: number, sign: number) => outline.reduce((a, point) => Math.min(a, sign * point[axis]), Infinity);
  const corner: [number, number] = [least(0, 1), least(1, 1)];
  const size: [number, number] = [-least(0, -1) - corner[0], -least(1, -1) - corner[1]];
  const tileLevel = levelFor(source.scenery, Math.max(...size) / 4);
  const side = tileSide(source.scenery, tileLevel);
  const patches = new Map<string, Patch>();
  const map = new Uint8ClampedArray(TEXELS * TEXELS * 2);
  for (let i = 0; i < TEXELS * TEXELS; i++) {
    const x = corner[0] + (size[0] * ((i % TEXELS) + 0.5)) / TEXELS;
    const y = corner[1] + (size[1] * (Math.floor(i / TEXELS) + 0.5)) / TEXELS;
    const id = { level: tileLevel, x: Math.floor(x / side), y: Math.floor(y / side) };
    const key = `${id.x} ${id.y}`;
    const patch = patches.get(key) ?? new Patch(source, id, { cells: 64, texels: 0, prop_shadows: false });
    patches.set(key, patch);
    map[i * 2] = 255 * Math.sqrt(Math.max(level - patch.height(x, y), 0) / DEEP);
    map[i * 2 + 1] = patch.color(x, y, 3);
  }
  return { corner, size, texels: TEXELS, map: new Uint8Array(map.buffer) };
}
