// Tufts of grass and flowers, which take their color and light from the ground they stand on.

import { Vector3 } from 'three';
import type { TileId } from '../../generated/types/TileId';
import { randomAt } from '../random';
import { sunlight } from '../sunlight';
import { TIERS, type Tier } from '../tiers';
import type { BatchData } from './batch';
import { blend, type Color, rgb, shade } from './model';
import { Patch, type Source } from './patch';
import { bedOf } from './streets/bed';

const STRAW = rgb(0xdcd07a);
const PETALS = [0xfffdf2, 0xffd83d, 0xd968b8, 0x8e8cf0].map(rgb);

export function buildGrass(source: Source, id: TileId, tier: Tier): BatchData | null {
  if (source.scenery.season === 'winter') return null;
  const patch = new Patch(source, id, { cells: 32, texels: 64, prop_shadows: true });
  const { origin } = patch.samples;
  const bed = bedOf(source, id, tier);
  const random = randomAt(origin[0], origin[1]);
  const positions: number[] = [];
  const colors: number[] = [];
  const sway: number[] = [];
  let [lowest, highest] = [0, 0];

  for (let n = patch.side ** 2 * (TIERS[tier].grass?.density ?? 0); n > 0; n--) {
    const [x, y] = [origin[0] + random(0, patch.side), origin[1] + random(0, patch.side)];
    // Drifts of tall and short growth.
    const lush =
      0.5 + 0.25 * Math.sin(x * 0.61 + 2 * Math.sin(y * 0.37)) + 0.25 * Math.sin(y * 0.83 + 2 * Math.sin(x * 0.29));
    if (patch.plants(x, y) < random(0.6, 0.95) || random() > 0.3 + lush) continue;
    const z = patch.height(x, y) - origin[2];
    if (bed?.covers(new Vector3(x, y, z + origin[2]), 0.25)) continue;
    [lowest, highest] = [Math.min(lowest, z), Math.max(highest, z)];
    const ground: Color = [patch.color(x, y, 0), patch.color(x, y, 1), patch.color(x, y, 2)];
    const facing = source.scenery.sun.reduce((sum, part, axis) => sum + part * patch.normal(x, y, axis), 0);
    const light = patch.color(x, y, 3) * sunlight(facing, source.scenery.sun[2]);
    // `sway` is the height above the ground in cm, by which the shader also sinks a tuft as it falls behind.
    const vertex = (dx: number, dy: number, height: number, color: Color) => {
      positions.push(x - origin[0] + dx, y - origin[1] + dy, z + height - 0.02);
      colors.push(color[0], color[1], color[2], light);
      sway.push(Math.ceil(height * 100));
    };

    const tall = (0.12 + 0.27 * lush) * random(0.7, 1.3);
    const tip = shade(blend(ground, STRAW, random(0.05, 0.5)), random(1.02, 1.24));
    for (let blade = 0; blade < 4; blade++) {
      const [turn, lean, width] = [random(0, 2 * Math.PI), random(0.06, 0.2), random(0.022, 0.04)];
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      vertex(cos * 0.04 - sin * width, sin * 0.04 + cos * width, 0, shade(ground, 0.87));
      vertex(cos * 0.04 + sin * width, sin * 0.04 - cos * width, 0, shade(ground, 0.87));
      vertex(cos * lean, sin * lean, tall * random(0.7, 1.2), tip);
    }

    const bloom = Math.sin(x * 0.23 + 3 * Math.sin(y * 0.11)) * Math.sin(y * 0.19 + 1);
    if (random() > Math.max(0.008, 0.35 * (bloom - 0.3))) continue;
    const petals = PETALS[Math.floor(Math.abs(Math.sin(x * 0.043) + Math.sin(y * 0.057)) * 3 + random(0, 0.8)) % 4];
    const [stem, size] = [tall + random(0.05, 0.14), random(0.03, 0.05)];
    vertex(-0.012, 0, 0, ground);
    vertex(0.008, 0.008, 0, ground);
    vertex(0, 0, stem, ground);
    for (let petal = 0; petal < 5; petal++) {
      vertex(0, 0, stem - size * 0.5, shade(petals, 0.85));
      for (const turn of [petal * 1.257, petal * 1.257 + 1.1])
        vertex(Math.cos(turn) * size, Math.sin(turn) * size, stem + size * 0.4, petals);
    }
  }
  if (sway.length === 0) return null;
  return {
    origin,
    min: [0, 0, lowest],
    max: [patch.side, patch.side, highest + 1],
    positions: new Float32Array(positions),
    colors: new Uint8Array(new Uint8ClampedArray(colors).buffer),
    sway: new Uint8Array(sway),
  };
}
