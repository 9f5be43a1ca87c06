// The shadows of a town's buildings and trees around the viewer, farther out than a shadow map reaches.
//
// The map's rows run away from the sun, and each texel holds the height below which it is dark. A shadow's sides then
// follow the rows and its end is a slope, so that both stay straight however coarse the texels are.

import { DataUtils, type Vector3 } from 'three';
import type { TreeLook } from '../../../generated/types/TreeLook';
import { TIERS, type Tier } from '../../tiers';
import { levelFor, type Source } from '../patch';
import { Building } from './buildings';

export interface TownShade {
  /** In the world; heights count from it. */
  center: [number, number, number];
  /** Unit and level, away from the sun. */
  away: [number, number];
  side: number;
  texels: number;
  /** Half floats, two to a texel: the height of the shadow's top, and how much of the ground lies under leaves. */
  map: Uint16Array;
}

/** The height of no shadow, m. */
const NONE = -900;
/** How far from the viewer woods cast shadows, and the side of the tiles in which they are asked for, m. */
const [WOODS, GROVE] = [220, 64];

export function buildShade(source: Source, [x, y]: number[], tier: Tier): TownShade {
  const { sun } = source.scenery;
  const { texels, side } = TIERS[tier].streets.shade;
  const [texel, level] = [side / texels, Math.hypot(sun[0], sun[1])];
  const away: [number, number] = level > 1e-3 ? [-sun[0] / level, -sun[1] / level] : [1, 0];
  // Rows stay in their places as the map moves, or the shadows' sides would jump.
  const snapped = (meters: number) => Math.round(meters / texel) * texel;
  const [along, across] = [snapped(x * away[0] + y * away[1]), snapped(y * away[0] - x * away[1])];
  const z = source.heights(x, y, 1, 1)[0];
  const center: TownShade['center'] = [along * away[0] - across * away[1], along * away[1] + across * away[0], z];
  const onMap = (east: number, north: number) => [
    (east * away[0] + north * away[1] - along) / texel + (texels - 1) / 2,
    (north * away[0] - east * away[1] - across) / texel + (texels - 1) / 2,
  ];
  const fall = (texel * Math.max(sun[2], 0.03)) / Math.max(level, 0.05);

  const tops = new Float32Array(texels * texels).fill(NONE);
  const edge = (from: Vector3, to: Vector3) => {
    const [[u0, v0], [u1, v1]] = [onMap(from.x, from.y), onMap(to.x, to.y)];
    for (let row = Math.max(Math.ceil(Math.min(v0, v1)), 0); row < Math.min(Math.max(v0, v1), texels); row++) {
      const share = (row - v0) / (v1 - v0);
      const u = u0 + (u1 - u0) * share;
      const column = Math.max(Math.ceil(u), 0);
      const top = from.z + (to.z - from.z) * share - z - fall * (column - u);
      if (column < texels) tops[row * texels + column] = Math.max(tops[row * texels + column], top);
    }
  };
  for (const look of source.blocks(x - 0.75 * side, y - 0.75 * side, 1.5 * side).buildings) {
    const building = new Building(look, false);
    for (const ring of [...building.rings, ...building.roof().slopes.map((slope) => slope.slice(2))])
      for (const [i, from] of ring.entries()) edge(from, ring[(i + 1) % ring.length]);
  }

  const leaves = new Float32Array(texels * texels);
  for (const { position, height, crown } of treesAround(source, x, y, side / 2)) {
    const [u, v] = onMap(position[0], position[1]);
    const [middle, wide] = [u + (0.62 * height) / fall, (0.9 * crown) / texel];
    const long = Math.min(Math.hypot(wide, (0.33 * height) / fall), 40 / texel);
    for (let row = Math.max(Math.ceil(v - wide - 1), 0); row < Math.min(v + wide + 1, texels); row++) {
      for (
        let column = Math.max(Math.ceil(middle - long - 1), 0);
        column < Math.min(middle + long + 1, texels);
        column++
      ) {
        const cover = 0.5 + (1 - Math.hypot((column - middle) / long, (row - v) / wide)) * 0.6 * wide;
        leaves[row * texels + column] = Math.max(leaves[row * texels + column], Math.min(cover, 0.8));
      }
    }
  }

  const map = new Uint16Array(2 * texels * texels);
  for (let row = 0, at = 0; row < texels; row++) {
    for (let column = 0, top = NONE; column < texels; column++, at++) {
      top = Math.max(top - fall, tops[at]);
      map[2 * at] = DataUtils.toHalfFloat(top);
      if (leaves[at] > 0) map[2 * at + 1] = DataUtils.toHalfFloat(leaves[at]);
    }
  }
  return { center, away, side, texels, map };
}

function treesAround(source: Source, x: number, y: number, reach: number): TreeLook[] {
  const isNear = ({ position }: TreeLook) => Math.hypot(position[0] - x, position[1] - y) < 1.5 * reach;
  const tiles = (at: number) => {
    const [first, last] = [-1, 1].map((side) => Math.floor((at + side * Math.min(reach, WOODS)) / GROVE));
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  };
  const level = levelFor(source.scenery, GROVE);
  const woods = tiles(x).flatMap((x) => tiles(y).flatMap((y) => source.forest?.({ level, x, y }) ?? []));
  return source.scenery.trees.filter(isNear).concat(woods);
}
