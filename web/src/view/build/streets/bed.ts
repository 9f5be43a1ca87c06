// What roads ask of the land that is drawn: that it stays under them, and out of their tunnels.

import { Box2, Plane, Vector2, Vector3 } from 'three';
import type { Streets } from '../../../generated/types/Streets';
import type { TileId } from '../../../generated/types/TileId';
import { TIERS, type Tier } from '../../tiers';
import { type Source, tileSide } from '../patch';
import { stationsOf } from './ribbon';
import { triangulate } from './sheet';

/** A convex space: what lies on the positive side of all of its planes. */
interface Prism {
  box: Box2;
  sides: Plane[];
  /** The road's surface, facing up. */
  floor: Plane;
}

/** No road reaches farther than this from the tile that it belongs to, m. */
const OVERHANG = 96;
/** Smaller tiles share the bed of a square of this side, m. */
const SMALLEST = 64;
/** Larger tiles, m, lie beyond the roads that are drawn. */
const LARGEST = 2048;
const BUCKETS = 16;
const KEPT = 12;

const boxOf = (points: Vector3[]) => new Box2().setFromPoints(points.map(({ x, y }) => new Vector2(x, y)));

/** The part of a convex polygon on the positive (1) or the negative (-1) side of a plane. */
function clip(polygon: Vector3[], plane: Plane, sign = 1): Vector3[] {
  const kept: Vector3[] = [];
  for (const [i, from] of polygon.entries()) {
    const to = polygon[(i + 1) % polygon.length];
    const [here, there] = [sign * plane.distanceToPoint(from), sign * plane.distanceToPoint(to)];
    if (here >= 0) kept.push(from);
    if (here * there < 0) kept.push(from.clone().lerp(to, here / (here - there)));
  }
  return kept;
}

/** All is in world coordinates. */
export class Bed {
  private readonly open: Prism[][] = Array.from({ length: BUCKETS * BUCKETS }, () => []);
  private readonly tubes: Prism[] = [];

  constructor(
    { ribbons, junctions, headroom }: Streets,
    private readonly corner: Vector2,
    private readonly side: number,
  ) {
    for (const look of ribbons) {
      const stations = stationsOf(look);
      for (const [i, to] of stations.slice(1).entries()) {
        const from = stations[i];
        if (look.structure === 'tunnel') {
          this.bore([from.at(0, -0.3), to.at(0, -0.3), to.at(-1, 0.3), from.at(-1, 0.3)], headroom);
          continue;
        }
        const edges = Math.abs(from.left.z - to.left.z) > 1e-4 ? [...from.edges.keys()] : [0, from.edges.length - 1];
        for (const [n, left] of edges.slice(1).entries()) {
          this.add([from.at(left), from.at(edges[n]), to.at(edges[n])]);
          this.add([from.at(left), to.at(edges[n]), to.at(left)]);
        }
      }
    }
    for (const { outline, structure } of junctions) {
      const points = outline.map((point) => new Vector3(...point));
      for (const triangle of triangulate([points]).map((corners) => corners.map((i) => points[i]))) {
        if (structure === 'tunnel') this.bore(triangle, headroom);
        else this.add(triangle);
      }
    }
  }

  /** How far a triangle of land must go down to lie `gap` under every open road, m. */
  excess(triangle: Vector3[], gap: number): number {
    const box = boxOf(triangle);
    let most = 0;
    for (const { sides, floor } of this.near(box)) {
      const above = (point: Vector3) => floor.distanceToPoint(point) / floor.normal.z + gap;
      if (triangle.every((point) => above(point) <= most)) continue;
      for (const point of sides.reduce((polygon, side) => clip(polygon, side), triangle))
        most = Math.max(most, above(point));
    }
    return most;
  }

  /** The convex pieces of a polygon that lie outside all tunnels; null if it touches none. */
  carve(polygon: Vector3[]): Vector3[][] | null {
    if (this.tubes.length === 0) return null;
    const box = boxOf(polygon);
    let pieces: Vector3[][] | null = null;
    for (const { sides } of this.tubes.filter((tube) => tube.box.intersectsBox(box))) {
      const isHit = (piece: Vector3[]) => sides.reduce((rest, side) => clip(rest, side), piece).length > 2;
      if (!isHit(polygon)) continue;
      pieces = (pieces ?? [polygon]).flatMap((piece: Vector3[]) => {
        if (!isHit(piece)) return [piece];
        let rest = piece;
        return sides.flatMap((side) => {
          const outside = clip(rest, side, -1);
          rest = clip(rest, side);
          return outside.length > 2 ? [outside] : [];
        });
      });
    }
    return pieces;
  }

  /** Whether a road comes within `reach` of a point on the land, other than high above it. */
  covers(point: Vector3, reach: number): boolean {
    const box = boxOf([point]).expandByScalar(reach);
    return [...this.near(box), ...this.tubes].some(
      ({ sides, floor }) =>
        floor.distanceToPoint(point) > -1 && sides.every((side) => side.distanceToPoint(point) > -reach),
    );
  }

  private near(box: Box2): Prism[] {
    return [...new Set(this.buckets(box).flat())].filter((prism) => prism.box.intersectsBox(box));
  }

  private buckets({ min, max }: Box2): Prism[][] {
    const cell = (at: number, from: number) =>
      Math.min(Math.max(Math.floor(((at - from) / this.side) * BUCKETS), 0), BUCKETS - 1);
    const found: Prism[][] = [];
    for (let row = cell(min.y, this.corner.y); row <= cell(max.y, this.corner.y); row++) {
      for (let column = cell(min.x, this.corner.x); column <= cell(max.x, this.corner.x); column++)
        found.push(this.open[row * BUCKETS + column]);
    }
    return found;
  }

  private add(triangle: Vector3[]): void {
    const prism = this.prism(triangle);
    if (prism) for (const bucket of this.buckets(prism.box)) bucket.push(prism);
  }

  private bore(corners: Vector3[], headroom: number): void {
    const tube = this.prism(corners);
    if (!tube) return;
    const [sill, roof] = [-0.3, headroom + 0.2].map((z) => tube.floor.clone().translate(new Vector3(0, 0, z)));
    this.tubes.push({ ...tube, sides: [...tube.sides, sill, roof.negate()] });
  }

  /** Above and below a floor that is counterclockwise from above; null if that is a sliver or lies elsewhere. */
  private prism(corners: Vector3[]): Prism | null {
    const box = boxOf(corners);
    const floor = new Plane().setFromCoplanarPoints(corners[0], corners[1], corners[2]);
    const own = new Box2(this.corner.clone(), this.corner.clone().addScalar(this.side)).expandByScalar(1);
    if (!(floor.normal.z > 0.05) || !box.intersectsBox(own)) return null;
    const sides = corners.map((from, i) => {
      const to = corners[(i + 1) % corners.length];
      return new Plane().setFromNormalAndCoplanarPoint(new Vector3(from.y - to.y, to.x - from.x, 0).normalize(), from);
    });
    return { box, sides, floor };
  }
}

const beds = new WeakMap<Source, Map<string, Bed | null>>();

/** Null where there are no roads. */
export function bedOf(source: Source, id: TileId, tier: Tier): Bed | null {
  const own = tileSide(source.scenery, id.level);
  if (!source.legends || own > LARGEST) return null;
  const side = Math.max(own, SMALLEST);
  const corner = new Vector2(id.x, id.y)
    .multiplyScalar(own / side)
    .floor()
    .multiplyScalar(side);
  const kept = beds.get(source) ?? new Map<string, Bed | null>();
  beds.set(source, kept);
  const key = `${corner.x} ${corner.y} ${side} ${tier}`;
  if (kept.has(key)) return kept.get(key) ?? null;
  const tolerance = side * TIERS[tier].streets.error;
  const streets = source.streets(corner.x - OVERHANG, corner.y - OVERHANG, side + 2 * OVERHANG, tolerance, false);
  const bed = streets.ribbons.length + streets.junctions.length > 0 ? new Bed(streets, corner, side) : null;
  if (side === SMALLEST) kept.set(key, bed);
  if (kept.size > KEPT) kept.delete([...kept.keys()][0]);
  return bed;
}

/** The land's triangles in a tile, measured from its origin. */
interface Land {
  positions: number[];
  normals: number[];
  faces: number[][];
  /** The upright triangles of its skirt. */
  seams: number[][];
}

/** Lowers the land wherever it is not `gap` under a road, and cuts away what lies in tunnels. */
export function fitLand(bed: Bed, origin: Vector3, { positions, normals, faces, seams }: Land, gap: number): void {
  const corners = (face: number[]) => face.map((i) => new Vector3().fromArray(positions, 3 * i).add(origin));
  const drops = new Float64Array(positions.length / 3);
  for (const face of faces) {
    const excess = bed.excess(corners(face), gap);
    for (const i of face) drops[i] = Math.max(drops[i], excess);
  }
  // A skirt's lower edge goes down with its upper one.
  for (const [i, [first, second, third]] of seams.entries()) {
    if (i % 2) drops[third] = drops[first];
    else drops[second] = drops[first];
  }
  for (const [i, drop] of drops.entries()) positions[3 * i + 2] -= drop;
  const carved = (face: number[]) => {
    const vertex = (point: Vector3) => {
      positions.push(...point.clone().sub(origin));
      normals.push(...normals.slice(3 * face[0], 3 * face[0] + 3));
      return positions.length / 3 - 1;
    };
    const fan = (piece: number[]) => piece.slice(2).map((last, i) => [piece[0], piece[i + 1], last]);
    return bed.carve(corners(face))?.flatMap((piece) => fan(piece.map(vertex))) ?? [face];
  };
  for (const list of [faces, seams]) for (const face of list.splice(0).flatMap(carved)) list.push(face);
}
