// The paving and paint on one tile, cut to the tile's own triangles. They then lie exactly in the ground as it is drawn,
// at every level of detail, and need no lift that would show from a driver's seat.

import type { Scenery } from '../../generated/types/Scenery';
import { boxAround, type Corner, type Decal, KIND, paintDecals, pavingDecals } from './decals';

export interface PavingData {
  positions: Float32Array;
  /** For each vertex, the last two numbers of its `Corner`, and its `Decal`'s four of each. */
  lanes: Float32Array;
  paints: Uint8ClampedArray;
  finishes: Uint8ClampedArray;
  shapes: Float32Array;
  /** From the lowest layer up. */
  indices: Uint32Array;
  /** How many of them are for paving, which comes before the paint. */
  paved: number;
  hasGloss: boolean;
  /** None of the ground shows. */
  isWhole: boolean;
}

/** How much wider lines are cut than they are painted, on each side, as a share of the tile's side. */
export const MARGIN = 1 / 32;
/** Larger tiles, m, are too far off for paint to show. */
const LARGEST_PAINTED = 512;

const known = new WeakMap<Scenery, Map<number, Decal[]>>();

function decalsFor(scenery: Scenery, side: number): Decal[] {
  const bySide = known.get(scenery) ?? new Map([[Infinity, pavingDecals(scenery)]]);
  known.set(scenery, bySide);
  const paving = bySide.get(Infinity) ?? [];
  if (side > LARGEST_PAINTED) return paving;
  const all = bySide.get(side) ?? [...paving, ...paintDecals(scenery, side * MARGIN)];
  bySide.set(side, all);
  return all;
}

/** `ground` has the tile's vertices from `origin`, and `triangles` three of them each, counterclockwise. */
export function buildPaving(
  scenery: Scenery,
  [west, south]: number[],
  side: number,
  ground: number[],
  triangles: number[][],
): PavingData | null {
  const square = [
    [0, 0],
    [side, 0],
    [side, side],
    [0, side],
  ];
  const box = [west, south, west + side, south + side];
  const here = decalsFor(scenery, side)
    .filter((decal) => overlap(decal.box, box))
    .map((decal) => {
      const moved = decal.corners.map(([x, y, along, across]): Corner => [x - west, y - south, along, across]);
      return { ...decal, corners: clip(moved, square) };
    })
    .filter(({ corners }) => areaOf(corners) > 1e-6);
  if (here.length === 0) return null;
  const lid = here.findLastIndex(
    ({ corners, shape }) => shape[3] === KIND.paving && areaOf(corners) > side * side - 1e-4,
  );

  const faces = triangles.map((triangle) => {
    const corners = triangle.map((vertex) => ground.slice(vertex * 3, vertex * 3 + 3));
    return { corners, box: boxAround(corners) };
  });
  const [positions, lanes, paints, finishes, shapes, indices]: number[][] = [[], [], [], [], [], []];
  const shown = here.slice(Math.max(lid, 0));
  let paved = 0;
  for (const decal of shown) {
    const reach = boxAround(decal.corners);
    for (const face of faces) {
      const piece = overlap(face.box, reach) ? clip(decal.corners, face.corners) : [];
      if (areaOf(piece) < 1e-8) continue;
      const first = positions.length / 3;
      for (const [n, [x, y, along, across]] of piece.entries()) {
        positions.push(x, y, heightOn(face.corners, x, y));
        lanes.push(along, across);
        paints.push(...decal.paint);
        finishes.push(...decal.finish);
        shapes.push(...decal.shape);
        if (n > 1) indices.push(first, first + n - 1, first + n);
      }
    }
    if (decal.shape[3] === KIND.paving) paved = indices.length;
  }
  if (indices.length === 0) return null;
  return {
    positions: new Float32Array(positions),
    lanes: new Float32Array(lanes),
    paints: new Uint8ClampedArray(paints),
    finishes: new Uint8ClampedArray(finishes),
    shapes: new Float32Array(shapes),
    indices: new Uint32Array(indices),
    paved,
    hasGloss: shown.some(({ shape, finish }) => shape[3] === KIND.paving && finish[0] > 0),
    isWhole: lid >= 0,
  };
}

const overlap = (a: number[], b: number[]) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Twice the area of a triangle, positive if it runs counterclockwise. */
const turn = (a: number[], b: number[], c: number[]) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

function areaOf(corners: Corner[]): number {
  let sum = 0;
  for (let i = 2; i < corners.length; i++) sum += Math.abs(turn(corners[0], corners[i - 1], corners[i])) / 2;
  return sum;
}

function heightOn([a, b, c]: number[][], x: number, y: number): number {
  return (turn(b, c, [x, y]) * a[2] + turn(c, a, [x, y]) * b[2] + turn(a, b, [x, y]) * c[2]) / turn(a, b, c);
}

/** The part of a polygon inside a convex, counterclockwise `window` (Sutherland and Hodgman). */
function clip(polygon: Corner[], window: number[][]): Corner[] {
  let kept = polygon;
  for (let edge = 0; edge < window.length && kept.length > 0; edge++) {
    const [corners, from, to] = [kept, window[edge], window[(edge + 1) % window.length]];
    kept = [];
    for (let i = 0; i < corners.length; i++) {
      const [a, b] = [corners[i], corners[(i + 1) % corners.length]];
      const [inA, inB] = [turn(from, to, a), turn(from, to, b)];
      if (inA >= 0) kept.push(a);
      if (inA * inB < 0) kept.push(a.map((value, n) => value + ((b[n] - value) * inA) / (inA - inB)) as Corner);
    }
  }
  return kept;
}
