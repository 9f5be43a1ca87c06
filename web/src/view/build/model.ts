// Flat-colored triangles, and the few solids from which every prop is put together.

import { Vector3 } from 'three';

/** sRGB, each 0 to 255. */
export type Color = readonly [number, number, number];

export const rgb = (hex: number): Color => [hex >> 16, (hex >> 8) & 255, hex & 255];
export const shade = (color: Color, by: number): Color => [color[0] * by, color[1] * by, color[2] * by];
export const blend = (a: Color, b: Color, t: number): Color => [
  a[0] + (b[0] - a[0]) * t,
  a[1] + (b[1] - a[1]) * t,
  a[2] + (b[2] - a[2]) * t,
];
export const SNOW = rgb(0xeaeff8);
export const v = (x: number, y: number, z: number) => new Vector3(x, y, z);

/** One color, or one for each point. */
export type Paint = Color | ((point: Vector3, normal: Vector3) => Color);

/** Triangles, counterclockwise from outside. */
export class Model {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly colors: number[] = [];
  /** Per vertex: 1 for leaves, which take the prop's tint and move in the wind, else 0. */
  readonly leaves: number[] = [];
  /** While set, new faces are leaves, and are lit partly as if they lay on a ball around this point. */
  crown: Vector3 | null = null;
  /** How much each leafy face's own direction counts against that ball: 0 is smooth, 1 is flat. */
  facets = 0.42;
  readonly indices: number[] = [];
  private readonly shared = new Map<string, number>();

  /** A convex polygon. */
  face(points: readonly Vector3[], paint: Paint): void {
    const normal = points[1].clone().sub(points[0]).cross(points[2].clone().sub(points[0])).normalize();
    const corners = points.map((point) => {
      const lit = this.crown ? point.clone().sub(this.crown).normalize().lerp(normal, this.facets).normalize() : normal;
      return this.vertex(point, lit, typeof paint === 'function' ? paint(point, normal) : paint);
    });
    for (let i = 2; i < corners.length; i++) this.indices.push(corners[0], corners[i - 1], corners[i]);
  }

  /** The walls between two rings of equally many points, counterclockwise when seen from the second. */
  loft(from: readonly Vector3[], to: readonly Vector3[], paint: Paint): void {
    for (let i = 0; i < from.length; i++) {
      const next = (i + 1) % from.length;
      this.face([from[i], from[next], to[next], to[i]], paint);
    }
  }

  /** Joins a ring, counterclockwise when seen from the tip, to that tip. */
  cone(ring: readonly Vector3[], tip: Vector3, paint: Paint): void {
    for (let i = 0; i < ring.length; i++) this.face([ring[i], ring[(i + 1) % ring.length], tip], paint);
  }

  /** Sweeps a convex polygon by `offset`, from which side it is counterclockwise. */
  prism(outline: readonly Vector3[], offset: Vector3, paint: Paint, lid: Paint = paint): void {
    const far = outline.map((point) => point.clone().add(offset));
    this.loft(outline, far, paint);
    this.face(far, lid);
    this.face(outline.toReversed(), paint);
  }

  /** Moves the model's origin to `origin`. */
  measuredFrom(origin: Vector3): this {
    for (let i = 0; i < this.positions.length; i++) this.positions[i] -= origin.getComponent(i % 3);
    return this;
  }

  box(min: Vector3, max: Vector3, paint: Paint, lid: Paint = paint): void {
    const floor = [min, v(max.x, min.y, min.z), v(max.x, max.y, min.z), v(min.x, max.y, min.z)];
    this.prism(floor, v(0, 0, max.z - min.z), paint, lid);
  }

  /** Smooth faces share their vertices, which software WebGL then shades once. */
  private vertex(point: Vector3, normal: Vector3, color: Color): number {
    const index = this.leaves.length;
    if (this.facets === 0) {
      const key = [...point, ...color].map((value) => Math.round(value * 1000)).join();
      const known = this.shared.get(key);
      if (known !== undefined) return known;
      this.shared.set(key, index);
    }
    this.positions.push(point.x, point.y, point.z);
    this.normals.push(normal.x, normal.y, normal.z);
    this.colors.push(...color);
    this.leaves.push(this.crown ? 1 : 0);
    return index;
  }
}

/** Points around `center` in a level plane, counterclockwise from above. */
export function ring(center: Vector3, radius: number, sides: number, turn = 0): Vector3[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = turn + (i / sides) * 2 * Math.PI;
    return v(Math.cos(angle) * radius, Math.sin(angle) * radius, 0).add(center);
  });
}
