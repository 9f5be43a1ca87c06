// Lines along a road and figures across it. A line lies on a wider strip, in which the shader works out its share of each pixel.

import { Vector3 } from 'three';
import type { DecalLook } from '../../../generated/types/DecalLook';
import type { RibbonLook } from '../../../generated/types/RibbonLook';
import { rgb } from '../model';
import { stationsOf } from './ribbon';
import type { Coat, Sheet } from './sheet';
import { LAYER, type Swatch } from './swatches';

const WHITE = rgb(0xeeece6);
const YELLOW = rgb(0xf0c24a);
/** A dash, and a dash with its gap, m. */
const DASHES = { path: [1, 2], town: [2, 6], country: [3, 12], motorway: [6, 18] };
const SOLID = [1, 1];

const striped = (half: number, [dash, period]: number[], margin: number, tint = WHITE): Coat => ({
  layer: LAYER.plain,
  tint,
  finish: 1,
  shape: [half, dash, period, margin],
});

/** `margin` is how far a strip reaches beyond its line, m: about a pixel, from as far as it is seen. */
export function paintLines(sheet: Sheet, look: RibbonLook, margin: number): void {
  const stations = stationsOf(look);
  const lay = (edge: number, offset: number, height: number, half: number, coat: Coat) =>
    sheet.ladder(
      stations.map((station) =>
        [half, -half].map((aside) =>
          sheet.vertex(station.at(edge, offset + aside, height), station.normal, station.along, aside, coat),
        ),
      ),
    );
  for (const { edge, offset, width, is_broken, is_yellow } of look.lines) {
    const beside = [look.strips[edge - 1]?.height[1], look.strips[edge]?.height[0]].filter((it) => it !== undefined);
    const coat = striped(width / 2, is_broken ? DASHES[look.class] : SOLID, margin, is_yellow ? YELLOW : WHITE);
    // A line on the border lies wholly on the road.
    const inward = edge === 0 ? width : edge === look.strips.length ? -width : 0;
    if (beside.length > 0) lay(edge, offset + inward, Math.min(...beside), width / 2 + margin, coat);
  }
  for (const [i, { kind, height }] of look.strips.entries()) {
    const half = Math.min(...stations.map((station) => station.width(i))) / 2;
    if (kind === 'parking' && half > 0.7) lay(i, half, height[0], half, striped(half, [0.12, 6], margin));
  }
}

export function paintDecal(sheet: Sheet, { kind, corners, turns }: DecalLook): void {
  const points = corners.map((corner) => new Vector3(...corner));
  const [width, depth] = [points[0].distanceTo(points[1]), points[0].distanceTo(points[3])];
  if (kind === 'crossing') {
    // Whole stripes, with half a gap at each curb.
    const stripes = Math.max(Math.round(width), 1);
    sheet.quad(points, striped(depth, [0.5, 1], depth), [-0.25, -depth / 2, stripes - 0.25, depth / 2]);
  } else if (kind === 'stop') {
    sheet.quad(points, striped(depth, SOLID, depth), [0, -depth / 2, width, depth / 2]);
  } else {
    const name = kind === 'arrow' ? (`arrow${turns}` as Swatch) : kind === 'yield' ? 'teeth' : kind;
    const repeats = kind === 'yield' ? Math.max(Math.round(width / 0.6), 1) : 1;
    sheet.quad(points, { ...striped(1e3, SOLID, 1e3), layer: LAYER[name] }, [0, 0, repeats, 1]);
  }
}
