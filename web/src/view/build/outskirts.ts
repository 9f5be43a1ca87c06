// What stands beyond the ridable area, where nothing can be hit: poles along its edge, and woods behind them.

import type { Scenery } from '../../generated/types/Scenery';
import type { TileId } from '../../generated/types/TileId';
import type { TreeLook } from '../../generated/types/TreeLook';
import { randomAt } from '../random';
import { type Patch, tileSide } from './patch';

const POLE_SPACING = 8;
const TREE_SPACING = 16;
/** The woods lie between these distances from the edge, m. */
const WOODS = [14, 420];

export function boundaryPoles(scenery: Scenery, id: TileId, ground: () => Patch): number[][] {
  if (!scenery.bounds) return [];
  const { min, max } = scenery.bounds;
  const side = tileSide(scenery, id.level);
  const corner = [id.x * side, id.y * side];
  const poles: number[][] = [];
  for (const [along, across] of [
    [0, 1],
    [1, 0],
  ]) {
    for (const edge of [min[across] - 1, max[across] + 1]) {
      if (edge < corner[across] || edge >= corner[across] + side) continue;
      for (let at = corner[along]; at < corner[along] + side; at += POLE_SPACING) {
        const [x, y] = along === 0 ? [at, edge] : [edge, at];
        if (at >= min[along] && at <= max[along]) poles.push([x, y, ground().height(x, y)]);
      }
    }
  }
  return poles;
}

export function outlyingTrees(scenery: Scenery, id: TileId, ground: () => Patch): TreeLook[] {
  if (!scenery.bounds) return [];
  const { min, max } = scenery.bounds;
  const side = tileSide(scenery, id.level);
  const trees: TreeLook[] = [];
  for (let south = id.y * side; south < (id.y + 1) * side; south += TREE_SPACING) {
    for (let west = id.x * side; west < (id.x + 1) * side; west += TREE_SPACING) {
      const random = randomAt(west, south);
      const [x, y] = [west + random(0, TREE_SPACING), south + random(0, TREE_SPACING)];
      const beyond = Math.max(min[0] - x, x - max[0], min[1] - y, y - max[1]);
      const wood = Math.sin(x / 61 + 2 * Math.sin(y / 83)) + Math.sin(y / 47 + 2 * Math.sin(x / 97));
      if (beyond < WOODS[0] || wood + random(-0.6, 0.6) < (2 * beyond) / WOODS[1] - 0.5 || beyond > WOODS[1]) continue;
      // Snow hides where plants grow, so in winter the woods keep to the lower and gentler ground.
      const isBarren =
        scenery.season === 'winter'
          ? ground().height(x, y) > max[2] || ground().normal(x, y, 2) < 0.82
          : ground().plants(x, y) < 0.8;
      if (isBarren) continue;
      const species = Math.sin(x / 90) * Math.sin(y / 70) + random(-0.5, 0.5) > 0.15 ? 'birch' : 'spruce';
      const height = random(8, 14);
      trees.push({ species, position: [x, y, ground().height(x, y) - 0.3], height, radius: 0.17, crown: height / 3.8 });
    }
  }
  return trees;
}
