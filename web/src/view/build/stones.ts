// The Moon's rocks and pebbles. Each comes twice: as it is, and as a copy that the shader flattens into its shadow.

import { Box3, Quaternion, type Vector3 } from 'three';
import type { RockShape } from '../../generated/types/RockShape';
import type { TileId } from '../../generated/types/TileId';
import { settingsOn } from '../moon/settings';
import { hash, randomAt } from '../random';
import type { Tier } from '../tiers';
import { type Color, shade, v } from './model';
import { Patch, type Source, tileSide } from './patch';
import type { Placement } from './protocol';

export interface StoneData extends Placement {
  positions: Float32Array;
  colors: Uint8Array;
  /** The ground's gradient, the vertex's height over it, m, and 1 in a shadow. */
  footings: Float32Array;
  indices: Uint32Array;
  /** How many of `indices` come before the shadows'. */
  solid: number;
}

interface Shape {
  vertices: number[][];
  triangles: number[][];
}

/** A rock's middle lies this share of its scale above the ground. */
const RAISED = 0.1;
/** Rocks that are larger than this share of their tile's side are chipped. */
const CHIPPED = 1 / 150;
const PEBBLE: Shape = {
  vertices: [
    [1, 0, -0.35],
    [0.1, 0.8, -0.35],
    [-0.9, 0.1, -0.35],
    [0, -0.75, -0.35],
    [0.35, 0.1, 0.55],
    [-0.35, -0.1, 0.45],
  ],
  triangles: [
    [0, 1, 4],
    [1, 5, 4],
    [1, 2, 5],
    [2, 3, 5],
    [3, 4, 5],
    [3, 0, 4],
  ],
};

class Heap {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];
  private readonly footings: number[] = [];
  private readonly faces: number[][] = [[], []];
  private origin?: Vector3;

  add({ vertices, triangles }: Shape, center: Vector3, turn: Quaternion, scale: number, color: Color): void {
    this.origin ??= center.clone();
    const [up, middle] = [v(0, 0, 1).applyQuaternion(turn), center.clone().sub(this.origin)];
    const points = vertices.map(([x, y, z]) => v(x, y, z).applyQuaternion(turn).multiplyScalar(scale).add(middle));
    const heights = vertices.map(([, , z]) => ((z + RAISED) * scale) / up.z);
    const shown = triangles.filter((corners) => corners.some((corner) => vertices[corner][2] > -0.15));
    for (const isShadow of [0, 1]) {
      const first = this.positions.length / 3;
      for (const [i, { x, y, z }] of points.entries()) {
        this.positions.push(x, y, isShadow ? z - Math.min(heights[i], 0) : z);
        this.colors.push(...color, 255);
        this.footings.push(-up.x / up.z, -up.y / up.z, Math.max(heights[i], 0), isShadow);
      }
      for (const corner of shown.flat()) this.faces[isShadow].push(first + corner);
    }
  }

  finish(): StoneData | null {
    if (!this.origin) return null;
    // With room for the shadows.
    const { min, max } = new Box3().setFromArray(this.positions).expandByVector(v(2, 2, 0.3));
    return {
      origin: this.origin.toArray(),
      min: min.toArray(),
      max: max.toArray(),
      positions: new Float32Array(this.positions),
      colors: new Uint8Array(new Uint8ClampedArray(this.colors).buffer),
      footings: new Float32Array(this.footings),
      indices: new Uint32Array(this.faces.flat()),
      solid: this.faces[0].length,
    };
  }
}

/** Splits each face in four, and moves the new corners in or out by up to 6 % of the rock's size. */
function chipped({ vertices, triangles }: RockShape, seed: number): Shape {
  const [points, middles] = [[...vertices] as number[][], new Map<number, number>()];
  const middle = (a: number, b: number) => {
    const key = 256 * Math.min(a, b) + Math.max(a, b);
    const out = 0.5 + 0.06 * (hash(key, seed, 3) - 0.4) * 1.6;
    if (!middles.has(key)) middles.set(key, points.push(points[a].map((part, i) => (part + points[b][i]) * out)) - 1);
    return middles.get(key) ?? a;
  };
  const quarters = triangles.flatMap(([a, b, c]) => {
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    return [
      [a, ab, ca],
      [ab, b, bc],
      [ca, bc, c],
      [ab, bc, ca],
    ];
  });
  return { vertices: points, triangles: quarters };
}

const colorOfRock = ({ scenery }: Source): Color =>
  scenery.surfaces.find(({ name }) => name === 'rock')?.color ?? [150, 150, 150];

export function buildRocks(source: Source, id: TileId, tier: Tier): StoneData | null {
  const { scenery } = source;
  const [side, heap, color] = [tileSide(scenery, id.level), new Heap(), colorOfRock(source)];
  const { finest, smallest } = settingsOn('moon', tier).props;
  for (const [i, { shape, position, rotation, scale }] of scenery.rocks.entries()) {
    if (Math.floor(position[0] / side) !== id.x || Math.floor(position[1] / side) !== id.y) continue;
    if (side > finest && scale < side * smallest) continue;
    const hull = scenery.rock_shapes[shape];
    const form = scale > side * CHIPPED * (tier === 'low' ? 7 : 1) ? chipped(hull, i) : hull;
    heap.add(form, v(...position), new Quaternion(...rotation), scale, shade(color, 0.68 + 0.25 * hash(i, 0, 9)));
  }
  return heap.finish();
}

/** Too small for a wheel to feel, and not solid. */
export function buildPebbles(source: Source, id: TileId, tier: Tier): StoneData | null {
  if (source.scenery.ground === 'mesh') return null;
  const patch = new Patch(source, id, { cells: 48, texels: 0, prop_shadows: false });
  const [[west, south], heap, color] = [patch.samples.origin, new Heap(), colorOfRock(source)];
  const random = randomAt(west, south);
  for (let n = 2 * patch.side ** 2 * (settingsOn('moon', tier).grass?.density ?? 0); n > 0; n--) {
    const [x, y] = [west + random(0, patch.side), south + random(0, patch.side)];
    const drift = Math.sin(x * 0.47 + 2 * Math.sin(y * 0.31)) + Math.sin(y * 0.59 + 2 * Math.sin(x * 0.23));
    if (random() > 0.45 + 0.24 * drift) continue;
    const scale = 0.018 + 0.045 * random() ** 4;
    const up = v(patch.normal(x, y, 0), patch.normal(x, y, 1), patch.normal(x, y, 2)).normalize();
    const spin = new Quaternion().setFromAxisAngle(v(0, 0, 1), random(0, 7));
    const turn = new Quaternion().setFromUnitVectors(v(0, 0, 1), up).multiply(spin);
    heap.add(PEBBLE, v(x, y, patch.height(x, y) + 0.006), turn, scale, shade(color, random(0.7, 1.05)));
  }
  return heap.finish();
}
