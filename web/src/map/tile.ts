// Paints one square of the map. It runs in the tile worker.

import type { Scenery } from '../generated/types/Scenery';
import type { TileId } from '../generated/types/TileId';
import { type Source, tileSide } from '../view/build/patch';
import { type Relief, reliefOf } from './relief';
import { type MapTile, TILE_PIXELS } from './source';
import { drawStreets } from './streets';

export type Pen = OffscreenCanvasRenderingContext2D;

/** The north-west corner, the side, and the side of a pixel, m. */
export interface Square {
  west: number;
  north: number;
  side: number;
  pixel: number;
}

const SHALLOW = [150, 205, 205];
const DEEP = [66, 142, 168];
const TREES = { birch: '#c9a43f', spruce: '#3f6549', linden: '#6f9444' };
const INK = 'rgb(51 39 42 / 0.55)';

export function buildMapTile(source: Source, id: TileId): MapTile {
  const { scenery } = source;
  const side = tileSide(scenery, id.level);
  const square = { west: id.x * side, north: (id.y + 1) * side, side, pixel: side / TILE_PIXELS };
  const relief = reliefOf(source, id);
  const pen = newPen();
  pen.putImageData(picture(square, relief.paint), 0, 0);
  // From here on the pen draws in meters, with north up.
  const scale = 1 / square.pixel;
  pen.setTransform(scale, 0, 0, -scale, -square.west * scale, square.north * scale);
  Object.assign(pen, { lineJoin: 'round', lineCap: 'round' });
  if (scenery.ground === 'plane') drawGrid(pen, square);
  drawWater(pen, scenery, square, relief);
  drawTrails(pen, scenery, square);
  drawPaving(pen, scenery, square);
  drawStreets(pen, source, square);
  drawThings(pen, scenery, square);
  drawBorder(pen, scenery, square);
  return { pixels: pen.getImageData(0, 0, TILE_PIXELS, TILE_PIXELS).data };
}

function newPen(): Pen {
  return new OffscreenCanvas(TILE_PIXELS, TILE_PIXELS).getContext('2d', { willReadFrequently: true }) as Pen;
}

function picture({ west, north, pixel }: Square, paint: Relief['paint']): ImageData {
  const pixels = new Uint8ClampedArray(TILE_PIXELS * TILE_PIXELS * 4).fill(255);
  for (let i = 0; i < TILE_PIXELS * TILE_PIXELS; i++) {
    paint(west + ((i % TILE_PIXELS) + 0.5) * pixel, north - (Math.floor(i / TILE_PIXELS) + 0.5) * pixel, pixels, i * 4);
  }
  return new ImageData(pixels, TILE_PIXELS);
}

function trace(pen: Pen, points: number[][]) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function stroke(pen: Pen, color: string, width: number) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke();
}

function fill(pen: Pen, color: string, rule?: CanvasFillRule) {
  Object.assign(pen, { fillStyle: color }).fill(rule);
}

/** A plane has no landmarks, so lines show scale and movement. */
function drawGrid(pen: Pen, { west, north, side, pixel }: Square) {
  const spacing = [5, 20, 100, 500].find((meters) => meters > 14 * pixel) ?? side;
  pen.beginPath();
  for (let x = Math.floor(west / spacing) * spacing; x <= west + side; x += spacing) {
    pen.rect(x - pixel / 2, north, pixel, -side);
  }
  for (let y = Math.ceil(north / spacing) * spacing; y >= north - side; y -= spacing) {
    pen.rect(west, y - pixel / 2, side, pixel);
  }
  fill(pen, 'rgb(190 180 165 / 0.45)');
}

function drawWater(pen: Pen, { water }: Scenery, square: Square, relief: Relief) {
  const { west, north, side } = square;
  for (const { level, outline } of water) {
    const reaches = (axis: number, from: number) =>
      outline.some((point) => point[axis] > from) && outline.some((point) => point[axis] < from + side);
    if (!reaches(0, west) || !reaches(1, north - side)) continue;
    const sheet = newPen();
    const paint: Relief['paint'] = (x, y, pixels, offset) => {
      const depth = level - relief.height(x, y);
      const share = Math.min(1, Math.sqrt(Math.max(depth, 0) / 6));
      for (let part = 0; part < 3; part++) pixels[offset + part] = SHALLOW[part] + share * (DEEP[part] - SHALLOW[part]);
      pixels[offset + 3] = (255 * depth) / (0.1 * square.pixel);
    };
    sheet.putImageData(picture(square, paint), 0, 0);
    pen.save();
    trace(pen, outline);
    pen.clip();
    pen.resetTransform();
    pen.drawImage(sheet.canvas, 0, 0);
    pen.restore();
  }
}

function drawTrails(pen: Pen, { trails, surfaces, season }: Scenery, { pixel }: Square) {
  const width = (meters: number) => Math.max(meters, 3.5 * pixel);
  for (const trail of trails) {
    trace(pen, trail.points);
    stroke(pen, 'rgb(70 50 35 / 0.5)', width(trail.width) + 2 * pixel);
  }
  // Where two meet, the wider one runs through.
  for (const trail of trails.toSorted((a, b) => a.width - b.width)) {
    trace(pen, trail.points);
    // Lighter than grass, and darker than snow.
    const color = surfaces[trail.surface].color.map((value) => 0.72 * value + (season === 'winter' ? 24 : 76));
    stroke(pen, rgb(color), width(trail.width));
    if (trail.markings) stroke(pen, '#f7d774', Math.max(0.25, 0.6 * pixel));
  }
}

function drawPaving(pen: Pen, { paving, markings, barriers, surfaces }: Scenery, { pixel }: Square) {
  const draw = ({ points, width }: { points: number[][]; width: number }, color: string, least: number) => {
    trace(pen, points);
    if (width > 0) stroke(pen, color, Math.max(width, least * pixel));
    else fill(pen, color);
  };
  for (const look of paving) draw(look, rgb(surfaces[look.surface].color.map((value) => 0.8 * value + 44)), 3.5);
  pen.save();
  pen.lineCap = 'butt';
  // Fine lines that are far thinner than a pixel would only clutter it.
  for (const look of markings.filter(({ width }) => width === 0 || width > Math.min(0.12 * pixel, 0.25))) {
    pen.setLineDash([]);
    if (look.between) draw(look, rgb(look.between), 1);
    pen.setLineDash(look.dashes[0] > 0 ? look.dashes : []);
    draw(look, rgb(look.color), look.width > 0.2 ? 1.2 : 0.7);
  }
  pen.restore();
  for (const { from, to, thickness } of barriers) draw({ points: [from, to], width: thickness }, '#6b625f', 1);
}

function drawThings(pen: Pen, { trees, rocks, buildings, solids }: Scenery, { west, north, side, pixel }: Square) {
  const isIn = ([x, y]: number[], reach: number) =>
    x > west - reach && x < west + side + reach && y < north + reach && y > north - side - reach;
  const disc = ([x, y]: number[], radius: number, color: string) => {
    if (!isIn([x, y], 2 * radius)) return;
    pen.beginPath();
    pen.arc(x + 0.3 * radius, y - 0.3 * radius, radius, 0, 2 * Math.PI);
    fill(pen, 'rgb(40 45 30 / 0.25)');
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    fill(pen, color);
  };
  const box = ([x, y]: number[], heading: number, [length, width]: number[], color: number[], hasRidge: boolean) => {
    pen.save();
    pen.translate(x, y);
    pen.rotate(heading);
    pen.beginPath();
    pen.rect(-length / 2, -width / 2, length, width);
    fill(pen, rgb(color));
    if (hasRidge) Object.assign(pen, { fillStyle: 'rgb(0 0 0 / 0.18)' }).fillRect(-length / 2, 0, length, width / 2);
    stroke(pen, INK, pixel);
    pen.restore();
  };
  for (const rock of rocks) if (rock.scale > 0.4 * pixel) disc(rock.position, rock.scale, '#aaa49c');
  for (const { shape, position, rotation, size, color } of solids) {
    const [x, y, z, w] = rotation;
    if (shape === 'sphere') disc(position, size[0] / 2, rgb(color));
    else box(position, Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)), size, color, false);
  }
  for (const tree of trees) disc(tree.position, 0.8 * tree.crown, TREES[tree.species]);
  for (const house of buildings) box(house.position, house.heading, house.size, house.roof_color, true);
}

/** Fades what lies beyond the ridable area. */
function drawBorder(pen: Pen, { bounds }: Scenery, { west, north, side, pixel }: Square) {
  if (!bounds) return;
  const { min, max } = bounds;
  pen.beginPath();
  pen.rect(min[0], min[1], max[0] - min[0], max[1] - min[1]);
  pen.rect(west - side, north + side, 3 * side, -3 * side);
  fill(pen, 'rgb(226 214 190 / 0.85)', 'evenodd');
  stroke(pen, INK, 1.5 * pixel);
}

function rgb(color: number[]): string {
  return `rgb(${color.join(' ')})`;
}
