// The roads of one square and all that is built beside them, in less detail the larger the square is.

import { Vector3 } from 'three';
import type { TileId } from '../../../generated/types/TileId';
import { TIERS, type Tier } from '../../tiers';
import { Patch, type Source, tileSide } from '../patch';
import { Building } from './buildings';
import { paintDecal, paintLines } from './paint';
import { Paver } from './paving';
import { Posts } from './posts';
import { Sheet, type SheetData, up } from './sheet';
import { CONCRETE, deck, SOFFIT, tube, work } from './structures';
import { FINEST_STREETS } from './swatches';

/** Side of the largest squares whose buildings hide others, m. */
const HIDING = 256;

export interface StreetData {
  solid: SheetData | null;
  /** Paint and lenses. */
  paint: SheetData | null;
  /** As the skyline takes them. */
  walls: { numbers: Float32Array };
  hasTunnel: boolean;
}

export function buildStreets(source: Source, id: TileId, tier: Tier): StreetData {
  const { scenery } = source;
  const settings = TIERS[tier].streets;
  const side = tileSide(scenery, id.level);
  const [west, south] = [id.x * side, id.y * side];
  const detail = settings.detail + (1 + settings.detail) * Math.log2(side / FINEST_STREETS);
  const isFurnished = side <= settings.furnished;
  const streets = source.streets(west, south, side, side * settings.error, isFurnished);
  const { buildings, works } = source.blocks(west, south, side);

  let patch: Patch | undefined;
  const sunAt = (x: number, y: number) => {
    patch ??= new Patch(source, id, { cells: 8, texels: 0, prop_shadows: false });
    return patch.color(x, y, 3) / 255;
  };
  const origin = new Vector3(west, south, source.heights(west, south, 1, 1)[0]);
  const [solid, paint] = [new Sheet(origin, sunAt), new Sheet(origin, sunAt)];

  // From near to far as a rule, so that what is hidden need not be shaded.
  const posts = new Posts(solid, paint, source.legends ?? [], detail < 2);
  for (const look of streets.posts) posts.add(look);
  for (const look of works) work(solid, look, detail);
  const walls: number[] = [];
  for (const look of buildings) {
    // It would be a pixel or two across.
    const [x, y] = look.rings[0][0];
    if (look.rings[0].every(([east, north]) => Math.hypot(east - x, north - y) < side / 100)) continue;
    const building = new Building(look, scenery.season === 'winter');
    building.build(solid, source, streets.headroom, detail);
    if (side <= HIDING) walls.push(...building.walls(origin));
  }

  const paver = new Paver(solid, scenery, 0.6 + side * 6 * settings.error + side / 250, detail);
  for (const look of streets.ribbons) {
    solid.isIndoors = paint.isIndoors = look.structure === 'tunnel';
    paver.ribbon(look);
    if (isFurnished) paintLines(paint, look, side / (side > FINEST_STREETS ? 250 : 640));
    solid.isIndoors = paint.isIndoors = false;
    if (look.structure === 'bridge') deck(solid, look, streets.deck);
    if (look.structure === 'tunnel') tube(solid, look, streets.headroom);
  }
  for (const { outline, structure } of streets.junctions) {
    const raised = (by: number) => [outline.map((point) => up(new Vector3(...point), by))];
    solid.isIndoors = structure === 'tunnel';
    paver.junction(raised(0)[0]);
    if (structure !== 'ground') solid.level(raised(structure === 'bridge' ? -0.6 : streets.headroom), SOFFIT, 4, -1);
    solid.isIndoors = false;
    if (structure === 'tunnel') solid.level(raised(streets.headroom + 0.4), CONCRETE, 4);
  }
  for (const look of streets.decals) paintDecal(paint, look);
  const hasTunnel = [...streets.ribbons, ...streets.junctions].some(({ structure }) => structure === 'tunnel');
  return { solid: solid.finish(), paint: paint.finish(), walls: { numbers: new Float32Array(walls) }, hasTunnel };
}
