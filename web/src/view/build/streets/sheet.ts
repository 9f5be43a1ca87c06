// Triangles covered with swatches, gathered into one mesh. Points are given in world coordinates.

import { Box3, ShapeUtils, Vector2, Vector3 } from 'three';
import type { Color, Model } from '../model';
import type { Placement } from '../protocol';
import { LAYER } from './swatches';

export interface SheetData extends Placement {
  positions: Float32Array;
  /** The normal, and the coat's `finish`. */
  normals: Int8Array;
  /** The place on the swatch, and the share of the sun that comes past the hills: -1 in a tunnel. */
  places: Float32Array;
  /** sRGB, and the swatch's layer. */
  tints: Uint8Array;
  /** sRGB, and the coat's `lit`. */
  accents: Uint8Array;
  /** Four for each vertex, or none. */
  shapes: Float32Array;
  indices: Uint32Array;
}

/** A swatch, and the colors that it is printed in. */
export interface Coat {
  layer: number;
  tint: Color;
  accent?: Color;
  /** The share of its panes that are lit at night. At 1 they glow by day too. */
  lit?: number;
  /** Up to 1 for paving, which shines when wet; -1 for what reflects headlights. */
  finish?: number;
  /** For paint and lenses; see `roads/materials.ts`. */
  shape?: readonly [number, number, number, number];
}

/** Left, bottom, right and top. */
export type Cutout = readonly [number, number, number, number];
const WHOLE: Cutout = [0, 0, 1, 1];

export const plain = (tint: Color): Coat => ({ layer: LAYER.plain, tint });
export const up = (point: Vector3, by: number) => new Vector3(point.x, point.y, point.z + by);
export const normalOf = ([a, b, c, d = a]: readonly Vector3[]) => c.clone().sub(a).cross(d.clone().sub(b)).normalize();

export class Sheet {
  /** What is added while this is set lies in a tunnel. */
  isIndoors = false;
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly places: number[] = [];
  private readonly tints: number[] = [];
  private readonly accents: number[] = [];
  private readonly shapes: number[] = [];
  private readonly indices: number[] = [];

  constructor(
    readonly origin: Vector3,
    private readonly sunAt: (x: number, y: number) => number,
  ) {}

  vertex({ x, y, z }: Vector3, normal: Vector3, u: number, v: number, coat: Coat): number {
    const { tint, accent = tint, shape } = coat;
    this.positions.push(x - this.origin.x, y - this.origin.y, z - this.origin.z);
    this.normals.push(127 * normal.x, 127 * normal.y, 127 * normal.z, 127 * (coat.finish ?? 0));
    this.places.push(u, v, this.isIndoors ? -1 : this.sunAt(x, y));
    this.tints.push(tint[0], tint[1], tint[2], coat.layer);
    this.accents.push(accent[0], accent[1], accent[2], 255 * (coat.lit ?? 0));
    if (shape) this.shapes.push(...shape);
    return this.positions.length / 3 - 1;
  }

  /** A convex polygon of vertices, counterclockwise from outside. */
  fan(corners: number[]): void {
    for (let i = 2; i < corners.length; i++) this.indices.push(corners[0], corners[i - 1], corners[i]);
  }

  /** From the bottom left, counterclockwise from outside. */
  quad(points: readonly Vector3[], coat: Coat, [left, bottom, right, top] = WHOLE): void {
    const normal = normalOf(points);
    this.fan(points.map((at, i) => this.vertex(at, normal, i % 3 ? right : left, i < 2 ? bottom : top, coat)));
  }

  /** A convex polygon whose swatch repeats every `period` meters, square to its first side. */
  face(points: readonly Vector3[], coat: Coat, period = 2): void {
    const normal = normalOf(points);
    const along = points[1]
      .clone()
      .sub(points[0])
      .setLength(1 / period);
    const across = normal.clone().cross(along);
    const from = (point: Vector3) => point.clone().sub(points[0]);
    this.fan(points.map((at) => this.vertex(at, normal, from(at).dot(along), from(at).dot(across), coat)));
  }

  /** Joins rows of a left and a right vertex, in the order of travel. */
  ladder(rungs: number[][]): void {
    for (let i = 1; i < rungs.length; i++) this.fan([rungs[i - 1][0], rungs[i - 1][1], rungs[i][1], rungs[i][0]]);
  }

  /** Any outline with its holes, seen from above (1) or below (-1). The swatch lies square to the map. */
  level(rings: Vector3[][], coat: Coat, period: number, facing = 1): void {
    const normal = new Vector3(0, 0, facing);
    const corners = rings.flat().map((at) => this.vertex(at, normal, ...this.onMap(at, period), coat));
    for (const triangle of triangulate(rings)) {
      const own = triangle.map((i) => corners[i]);
      this.fan(facing > 0 ? own : own.reverse());
    }
  }

  /** A place on a swatch that is the same in every tile, if the period divides a tile's side. */
  onMap({ x, y }: Vector3, period: number): [number, number] {
    return [(x - this.origin.x) / period, (y - this.origin.y) / period];
  }

  /** The sides and the lid of a block on a convex floor, counterclockwise from above. */
  block(floor: readonly Vector3[], height: number, coat: Coat, lid = coat): void {
    const top = floor.map((point) => up(point, height));
    for (const i of floor.keys()) {
      const next = (i + 1) % floor.length;
      this.face([floor[i], floor[next], top[next], top[i]], coat);
    }
    this.face(top, lid);
  }

  /** A model in its own colors, turned by `heading` about its foot. */
  model({ positions, normals, colors, indices }: Model, foot: Vector3, heading: number): void {
    const [cos, sin, first] = [Math.cos(heading), Math.sin(heading), this.positions.length / 3];
    const turned = (list: number[], i: number) =>
      new Vector3(cos * list[i] - sin * list[i + 1], sin * list[i] + cos * list[i + 1], list[i + 2]);
    for (let i = 0; i < positions.length; i += 3)
      this.vertex(
        turned(positions, i).add(foot),
        turned(normals, i),
        0,
        0,
        plain([colors[i], colors[i + 1], colors[i + 2]]),
      );
    for (const index of indices) this.indices.push(first + index);
  }

  /** Null if nothing was added. */
  finish(): SheetData | null {
    if (this.indices.length === 0) return null;
    const { min, max } = new Box3().setFromArray(this.positions);
    const bytes = (list: number[]) => new Uint8Array(new Uint8ClampedArray(list).buffer);
    return {
      origin: this.origin.toArray(),
      min: min.toArray(),
      max: max.toArray(),
      positions: new Float32Array(this.positions),
      normals: new Int8Array(this.normals),
      places: new Float32Array(this.places),
      tints: bytes(this.tints),
      accents: bytes(this.accents),
      shapes: new Float32Array(this.shapes),
      indices: new Uint32Array(this.indices),
    };
  }
}

/** Triangles that fill an outline and leave out its holes, counterclockwise, as indices into all of their points. */
export function triangulate(rings: Vector3[][]): number[][] {
  const [first] = rings[0];
  const flat = rings.map((ring) => ring.map(({ x, y }) => new Vector2(x - first.x, y - first.y)));
  // Three.js drops a last point that repeats the first, which would shift the indices after it.
  for (const ring of flat) if (ring[0].equals(ring[ring.length - 1])) ring[0].x += 1e-6;
  const all = flat.flat();
  const triangles = ShapeUtils.triangulateShape(flat[0], flat.slice(1));
  return triangles.map((corners) => (ShapeUtils.isClockWise(corners.map((i) => all[i])) ? corners.reverse() : corners));
}
