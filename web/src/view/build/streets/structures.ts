// What carries a road or covers it: decks, piers, parapets, rails, and tunnels with their portals.

import { Vector3 } from 'three';
import type { RibbonLook } from '../../../generated/types/RibbonLook';
import type { WorkLook } from '../../../generated/types/WorkLook';
import { barrier } from '../barriers';
import { rgb, shade } from '../model';
import { type Station, stationsOf } from './ribbon';
import { inwardOf } from './roofs';
import { type Coat, type Sheet, up } from './sheet';
import { LAYER } from './swatches';

export const CONCRETE: Coat = { layer: LAYER.concrete, tint: rgb(0xc9c4b8) };
export const SOFFIT: Coat = { ...CONCRETE, tint: shade(CONCRETE.tint, 0.72) };
const LAMP: Coat = { layer: LAYER.glow, tint: SOFFIT.tint, lit: 1 };
/** A tunnel's shell and its portal's face, beyond its borders and above its ceiling, m. */
const [SHELL, PORTAL] = [0.9, 2.2];
const LAMP_SPACING = 9;

/** An edge, how far to the left of it, and how far above it. */
type Corner = [edge: number, aside: number, height: number];

/** Sweeps a line that runs from left to right over what it covers. */
function sweep(sheet: Sheet, stations: Station[], line: Corner[], coat: Coat): void {
  for (const [i, to] of stations.slice(1).entries()) {
    for (const [n, right] of line.slice(1).entries()) {
      const [from, left] = [stations[i], line[n]];
      sheet.face([from.at(...right), to.at(...right), to.at(...left), from.at(...left)], coat, 4);
    }
  }
}

export function deck(sheet: Sheet, look: RibbonLook, thickness: number): void {
  const stations = stationsOf(look);
  const [right, left] = [look.strips[0]?.height[0] ?? 0, look.strips.at(-1)?.height[1] ?? 0];
  // The beams of a junction's lanes would come up through those beside them.
  const out = look.is_in_junction ? 0 : 0.35;
  sweep(
    sheet,
    stations,
    [
      [0, 0, right - 0.01],
      [0, -out, right - 0.01],
      [0, -out, -0.6 * thickness],
    ],
    CONCRETE,
  );
  sweep(
    sheet,
    stations,
    [
      [-1, out, -0.6 * thickness],
      [-1, out, left - 0.01],
      [-1, 0, left - 0.01],
    ],
    CONCRETE,
  );
  sweep(
    sheet,
    stations,
    [
      [0, -out, -0.6 * thickness],
      [0, 0.6, -thickness],
      [-1, -0.6, -thickness],
      [-1, out, -0.6 * thickness],
    ],
    SOFFIT,
  );
}

/** All but the walls, which are among the works. */
export function tube(sheet: Sheet, look: RibbonLook, headroom: number): void {
  const stations = stationsOf(look);
  sheet.isIndoors = true;
  sweep(
    sheet,
    stations,
    [
      [0, -SHELL, headroom],
      [-1, SHELL, headroom],
    ],
    SOFFIT,
  );
  for (const [i, to] of look.is_in_junction ? [] : stations.slice(1).entries()) {
    const from = stations[i];
    for (let s = Math.ceil(from.along / LAMP_SPACING) * LAMP_SPACING; s < to.along; s += LAMP_SPACING) {
      const at = (along: number, edge: number, aside: number) =>
        from
          .at(edge, aside, headroom - 0.12)
          .lerp(to.at(edge, aside, headroom - 0.12), (along - from.along) / (to.along - from.along));
      for (const [edge, aside] of [
        [0, 1.6],
        [-1, -1.9],
      ]) {
        const floor = [
          at(s, edge, aside),
          at(s + 2, edge, aside),
          at(s + 2, edge, aside + 0.3),
          at(s, edge, aside + 0.3),
        ];
        sheet.block(floor, 0.11, LAMP);
        sheet.face(floor.reverse(), LAMP);
      }
    }
  }
  sheet.isIndoors = false;
  if (look.is_in_junction) return;
  // Far off, the land is too coarse to cover all of it.
  sweep(
    sheet,
    stations,
    [
      [-1, SHELL, -1],
      [-1, SHELL, headroom + 0.4],
      [0, -SHELL, headroom + 0.4],
      [0, -SHELL, -1],
    ],
    CONCRETE,
  );
  for (const [end, station] of [stations[0], stations[stations.length - 1]].entries()) {
    if (!look.portals[end]) continue;
    const way = new Vector3(station.left.y, -station.left.x, 0).setLength(1.2);
    const slab = (right: Corner, left: Corner, height: number) => {
      const [a, b] = [station.at(...right), station.at(...left)];
      const floor = [a.clone().sub(way), a.clone().add(way), b.clone().add(way), b.clone().sub(way)];
      sheet.block(floor, height, CONCRETE);
      sheet.face(floor.reverse(), SOFFIT);
    };
    slab([0, -PORTAL, headroom - 0.02], [-1, PORTAL, headroom - 0.02], PORTAL);
    slab([0, -PORTAL, -1], [0, -0.05, -1], headroom + 0.98);
    slab([-1, 0.05, -1], [-1, PORTAL, -1], headroom + 0.98);
  }
}

export function work(sheet: Sheet, { kind, from, to, thickness, height }: WorkLook, detail: number): void {
  const [start, end] = [new Vector3(...from), new Vector3(...to)];
  if (kind === 'rail') {
    if (detail < 3) sheet.model(barrier({ kind, from, to, thickness, height }, detail + 1), start, 0);
    return;
  }
  const left = inwardOf(start, end).multiplyScalar(thickness / 2);
  const floor = [start.clone().sub(left), end.clone().sub(left), end.clone().add(left), start.clone().add(left)];
  sheet.isIndoors = kind === 'wall';
  sheet.block(
    floor.map((point) => up(point, -0.4)),
    height + 0.4,
    CONCRETE,
  );
  sheet.isIndoors = false;
}
