// Paints roads and a map's buildings onto one square of the map.

import type { RibbonLook } from '../generated/types/RibbonLook';
import type { Source } from '../view/build/patch';
import type { Pen, Square } from './tile';

/** Things are asked for by their middles, so this much around the square is asked for too, m. */
const MARGIN = 160;
const CASING = '#8d8078';
const SIDEWALK = '#ded4c6';
const PAVING = { path: '#efe6d6', town: '#fffdf8', country: '#fdeeb4', motorway: '#f7c27a' };
const UNPAVED = '#e2cda4';
const ROOFS = { house: '#cf9a7e', block: '#c8ab96', office: '#aeb0b6', shed: '#b8b0a4', monument: '#b58a6c' };

export function drawStreets(pen: Pen, source: Source, { west, north, side, pixel }: Square) {
  if (!source.legends) return;
  const around = [west - MARGIN, north - side - MARGIN, side + 2 * MARGIN] as const;
  const { ribbons, junctions } = source.streets(...around, 0.3 * pixel, false);
  const paint = (shape: Path2D, color: string, grown: number) => {
    Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: grown });
    pen.fill(shape);
    pen.stroke(shape);
  };
  const drawLevel = (structure: RibbonLook['structure']) => {
    const own = ribbons.filter((ribbon) => ribbon.structure === structure);
    const outlines = junctions.filter((it) => it.structure === structure).map((it) => ring(new Path2D(), it.outline));
    const pavings = own.map((ribbon) => band(ribbon, (kind) => kind !== 'sidewalk' && kind !== 'verge'));
    // Seen from far off, a road is widened until it shows.
    const least = Math.max(0.3 * pixel, 3 * pixel - 6);
    for (const ribbon of own)
      paint(
        band(ribbon, (kind) => kind === 'sidewalk'),
        SIDEWALK,
        0.3 * pixel,
      );
    for (const shape of [...outlines, ...pavings]) paint(shape, CASING, least + 1.5 * pixel);
    for (const shape of outlines) paint(shape, PAVING.town, least);
    for (const [index, { surface, class: rank }] of own.entries()) {
      paint(pavings[index], surface ? UNPAVED : PAVING[rank], least);
    }
  };

  pen.globalAlpha = 0.3;
  drawLevel('tunnel');
  pen.globalAlpha = 1;
  for (const { kind, rings } of source.blocks(...around).buildings.toSorted((a, b) => a.eaves - b.eaves)) {
    const shape = rings.reduce(ring, new Path2D());
    Object.assign(pen, { fillStyle: ROOFS[kind], strokeStyle: 'rgb(70 50 40 / 0.45)', lineWidth: 0.7 * pixel });
    pen.fill(shape, 'evenodd');
    pen.stroke(shape);
  }
  drawLevel('ground');
  drawLevel('bridge');
}

function ring(shape: Path2D, points: number[][]): Path2D {
  for (const [index, [x, y]] of points.entries()) shape[index ? 'lineTo' : 'moveTo'](x, y);
  shape.closePath();
  return shape;
}

/** The strips that count, with neighbors taken together. */
function band({ strips, stations }: RibbonLook, counts: (kind: string) => boolean): Path2D {
  const shape = new Path2D();
  const edge = (index: number) => stations.map((it) => [it[1] + it[4] * it[7 + index], it[2] + it[5] * it[7 + index]]);
  const has = (index: number) => index in strips && counts(strips[index].kind);
  for (let first = 0, next = 1; first < strips.length; first = next++) {
    if (!has(first)) continue;
    while (has(next)) next++;
    ring(shape, [...edge(first), ...edge(next).reverse()]);
  }
  return shape;
}
