// Paving and paint as flat, convex pieces on the map, which `paving.ts` lays on the ground.

import { ShapeUtils, Vector2 } from 'three';
import type { Lettering } from '../../generated/types/Lettering';
import type { MarkingLook } from '../../generated/types/MarkingLook';
import type { PavingLook } from '../../generated/types/PavingLook';
import type { Scenery } from '../../generated/types/Scenery';
import { type Cell, layOut } from './atlas';

/** East and north; then along and across its line, all in meters, or else a place in the atlas of texts. */
export type Corner = [number, number, number, number];

export const KIND = { paving: 0, line: 1, text: 2 };

export interface Decal {
  corners: Corner[];
  /** West, south, east and north. */
  box: number[];
  /** sRGB, and for paving its wear; each 0 to 255. */
  paint: number[];
  /** For a line, the color and opacity of its gaps. For paving, its gloss and whether it is loose. Each 0 to 255. */
  finish: number[];
  /** Half of a line's width, the length of a dash and of a dash with its gap, m; and its `KIND`. */
  shape: number[];
}

type Point = [number, number];
type Style = Omit<Decal, 'corners' | 'box'>;

/** Half the width of a line that is wider than any area. */
const FILLED = 1e6;

export function boxAround(points: number[][]): number[] {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [box[0], box[1]] = [Math.min(box[0], x), Math.min(box[1], y)];
    [box[2], box[3]] = [Math.max(box[2], x), Math.max(box[3], y)];
  }
  return box;
}

const decals = (pieces: Corner[][], style: Style): Decal[] =>
  pieces.map((corners) => ({ corners, box: boxAround(corners), ...style }));

export function pavingDecals({ paving, surfaces }: Scenery): Decal[] {
  return paving.flatMap(({ surface, points, width, wear }: PavingLook) => {
    const { color, gloss, grain } = surfaces[surface];
    return decals(width > 0 ? strip(points, width / 2) : fill(points), {
      paint: [...color, 255 * wear],
      finish: [255 * gloss, grain === 'hard' ? 0 : 255, 0, 0],
      shape: [0, 0, 0, KIND.paving],
    });
  });
}

/** Lines are `margin` wider on each side than their paint, which leaves the shader room to smooth their edges. */
export function paintDecals({ markings, letterings }: Scenery, margin: number): Decal[] {
  const lines = markings.flatMap(({ points, width, color, dashes: [dash, gap], between }: MarkingLook) =>
    decals(width > 0 ? strip(points, width / 2 + margin) : fill(points), {
      paint: [...color, 0],
      finish: between ? [...between, 255] : [...color, 0],
      shape: [width / 2 || FILLED, ...(dash > 0 ? [dash, dash + gap] : [1, 1]), KIND.line],
    }),
  );
  const { cells } = layOut(letterings);
  const texts = letterings.flatMap((lettering, i) =>
    decals(lettering.board ? [] : [plate(lettering, cells[i])], {
      paint: [...lettering.color, 0],
      finish: [0, 0, 0, 0],
      shape: [0, 1, 1, KIND.text],
    }),
  );
  return [...lines, ...texts];
}

/** Drivers see the road at a slant, so its letters are this many times as tall as usual. */
export const STRETCH = 2.5;

function plate({ position: [x, y], heading, size }: Lettering, { left, top, width, height }: Cell): Corner[] {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const corner = (right: number, down: number): Corner => {
    const [ahead, aside] = [(0.5 - down) * size[1] * STRETCH, (right - 0.5) * size[0]];
    return [x + cos * ahead + sin * aside, y + sin * ahead - cos * aside, left + right * width, top + down * height];
  };
  return [corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)];
}

function direction([ax, ay]: Point, [bx, by]: Point): Point {
  const length = Math.hypot(bx - ax, by - ay) || 1;
  return [(bx - ax) / length, (by - ay) / length];
}

/** One quadrilateral for each stretch, mitered to the next. */
function strip(points: Point[], half: number): Corner[][] {
  const last = points.length - 1;
  const isLoop = last > 2 && Math.hypot(points[0][0] - points[last][0], points[0][1] - points[last][1]) < 1e-3;
  const way = (stretch: number) => {
    const i = isLoop ? (stretch + last) % last : Math.min(Math.max(stretch, 0), last - 1);
    return direction(points[i], points[i + 1]);
  };
  let along = 0;
  const ribs = points.map(([x, y], i) => {
    if (i > 0) along += Math.hypot(x - points[i - 1][0], y - points[i - 1][1]);
    const [[ax, ay], [bx, by]] = [way(i - 1), way(i)];
    const reach = half / Math.max(1 + ax * bx + ay * by, 0.2);
    return [-1, 1].map(
      (side): Corner => [x - side * (ay + by) * reach, y + side * (ax + bx) * reach, along, side * half],
    );
  });
  return ribs.slice(1).map(([right, left], i) => [ribs[i][0], right, left, ribs[i][1]]);
}

/** Along is the way of its longest side. */
function fill(points: Point[]): Corner[][] {
  const after = (i: number) => points[(i + 1) % points.length];
  const sides = points.map(([x, y], i) => Math.hypot(after(i)[0] - x, after(i)[1] - y));
  const longest = sides.indexOf(sides.reduce((a, b) => Math.max(a, b)));
  // A circle has no such side, and then runs east.
  const isRound = sides[longest] < 0.1 * sides.reduce((a, b) => a + b);
  const [[x0, y0], [cos, sin]] = [points[longest], isRound ? [1, 0] : direction(points[longest], after(longest))];
  const corners = points.map(
    ([x, y]): Corner => [x, y, (x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin],
  );
  const turnsLeft = (point: Point, i: number) => {
    const [[ax, ay], [bx, by]] = [direction(point, after(i)), direction(after(i), after(i + 1))];
    return ax * by - ay * bx > -1e-6;
  };
  if (points.every(turnsLeft)) return [corners];
  const outline = points.map(([x, y]) => new Vector2(x, y));
  return ShapeUtils.triangulateShape(outline, []).map((triangle) => triangle.map((i) => corners[i]));
}
