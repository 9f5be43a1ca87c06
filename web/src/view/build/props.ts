// Everything that stands on one square of ground, merged, in less detail the larger the square is.

import { Matrix4, Quaternion, Vector3 } from 'three';
import type { TileId } from '../../generated/types/TileId';
import type { TreeLook } from '../../generated/types/TreeLook';
import { randomAt } from '../random';
import { TIERS, type Tier } from '../tiers';
import { barrier } from './barriers';
import { Batch, type BatchData } from './batch';
import { house } from './house';
import { markings } from './markings';
import { type Model, v } from './model';
import { boundaryPoles, outlyingTrees } from './outskirts';
import { Patch, type Source, tileSide } from './patch';
import { boundaryPole, rock, solid } from './solids';
import { crown, leafColor, TREE_ASPECT, trunk, winterCrown } from './trees';
import { works } from './works';

const VARIANTS = 6;
const UP = v(0, 0, 1);
const ONE = v(1, 1, 1);

/** A worker serves one world, so models may be kept by name. */
const models = new Map<string, Model>();
function cached(name: string, build: () => Model): Model {
  const model = models.get(name) ?? build();
  models.set(name, model);
  return model;
}

const place = (position: number[], rotation: number[] | number, scale: Vector3) =>
  new Matrix4().compose(
    new Vector3().fromArray(position),
    typeof rotation === 'number'
      ? new Quaternion().setFromAxisAngle(UP, rotation)
      : new Quaternion().fromArray(rotation),
    scale,
  );

export function buildProps(source: Source, id: TileId, tier: Tier): BatchData | null {
  const { scenery } = source;
  const settings = TIERS[tier].props;
  const side = tileSide(scenery, id.level);
  const wanted = Math.max(0, settings.detail + Math.log2(side / settings.finest));
  const here = ({ position }: { position: number[] }) =>
    Math.floor(position[0] / side) === id.x && Math.floor(position[1] / side) === id.y;

  const isWinter = scenery.season === 'winter';
  // The Moon's rocks are a layer of their own, and it has no woods or flags around it.
  const isEarth = scenery.body === 'earth';

  let patch: Patch | undefined;
  const ground = () => {
    patch ??= new Patch(source, id, { cells: 48, texels: 0, prop_shadows: false });
    return patch;
  };
  const batch = new Batch(v(...scenery.sun));
  const add = (model: Model, worldFromModel: Matrix4, tint?: readonly [number, number, number]) => {
    const sunShare = ground().color(worldFromModel.elements[12], worldFromModel.elements[13], 3) / 255;
    batch.add({ model, worldFromModel, sunShare, tint, snowy: isWinter });
  };

  const trees = [...scenery.trees.filter(here), ...(isEarth ? outlyingTrees(scenery, id, ground) : [])].concat(
    source.forest?.(id) ?? [],
  );
  // A crowded square gives up detail, then trees, so that no forest can break the tier's budget.
  const crowded = (detail: number) => trees.length * TREE_TRIANGLES[detail] > settings.triangles;
  let detail = Math.min(wanted, 3);
  while (detail < 3 && crowded(detail)) detail++;
  const kept = Math.min(1, settings.triangles / (trees.length * TREE_TRIANGLES[detail]));
  for (const tree of trees) addTree(tree, detail, kept, isWinter, add);

  // Rocks go when they are a pixel or two across.
  for (const { shape, position, rotation, scale } of isEarth ? scenery.rocks.filter(here) : []) {
    if (side > settings.finest && scale < side * settings.smallest) continue;
    add(
      cached(`rock ${shape}`, () => rock(scenery.rock_shapes[shape])),
      place(position, rotation, v(scale, scale, scale)),
    );
  }
  for (const look of scenery.buildings.filter(here)) {
    const build = look.style === 'house' ? house : works;
    add(build(look, Math.min(wanted, 3), isWinter), place(look.position, look.heading, ONE));
  }
  for (const look of scenery.barriers.filter(({ from }) => here({ position: from })))
    add(barrier(look, wanted), place(look.from, 0, ONE));
  for (const look of scenery.solids.filter(here)) add(solid(look), place(look.position, look.rotation, ONE));
  if (side <= settings.finest) {
    const lines = markings(scenery.trails, (position) => here({ position }), ground);
    const corner = v(id.x * side, id.y * side, 0);
    if (lines) add(lines.measuredFrom(corner), new Matrix4().setPosition(corner));
  }
  if (side <= 128 && isEarth) {
    for (const position of boundaryPoles(scenery, id, ground))
      add(cached('pole', boundaryPole), place(position, 0, ONE));
  }
  return batch.finish();
}

/** About how many triangles a tree has at each step of detail. */
const TREE_TRIANGLES = [400, 80, 20, 8];

/** Draws a share `kept` of the trees, each broader to cover for those left out. */
function addTree(
  tree: TreeLook,
  detail: number,
  kept: number,
  isWinter: boolean,
  add: (model: Model, at: Matrix4, tint?: readonly [number, number, number]) => void,
): void {
  const { species, position, height, radius } = tree;
  const random = randomAt(position[1], position[0]);
  if (random() > kept) return;
  const [variant, turn] = [Math.floor(random(0, VARIANTS)), random(0, 2 * Math.PI)];
  const name = `${species} ${detail} ${variant}`;
  const spread = tree.crown * Math.min(kept ** -0.4, 1.7);
  add(
    cached(`crown ${name}`, () => (isWinter ? winterCrown : crown)(species, detail, variant)),
    place(position, turn, v(spread, spread, height / TREE_ASPECT)),
    isWinter ? undefined : leafColor(species, position[0], position[1]),
  );
  if (detail < 3)
    add(
      cached(`trunk ${name}`, () => trunk(species, detail, variant)),
      place(position, turn, v(radius, radius, height)),
    );
}
