// A map's building: walls where they are hit, and a roof above them, which is not solid.

import { Vector3 } from 'three';
import type { BlockLook } from '../../../generated/types/BlockLook';
import { type Random, randomAt } from '../../random';
import { blend, rgb, ring, shade } from '../model';
import type { Source } from '../patch';
import { Facade, type Opening, STUCCO } from './facade';
import { hipped, inset, inwardOf, type Roof } from './roofs';
import { type Coat, normalOf, plain, type Sheet, triangulate, up } from './sheet';
import { type Style, styleOf } from './styles';
import { LAYER } from './swatches';

const BRICK: Coat = { layer: LAYER.plaster, tint: rgb(0xa2604a) };
const SOOT = plain(rgb(0x3c3a3c));
const MACHINE: Coat = { layer: LAYER.sheet, tint: rgb(0xbfc3c6) };
/** Above a flat roof, m. */
const PARAPET = 0.7;

const edgesOf = (points: Vector3[]) => points.map((from, i) => [from, points[(i + 1) % points.length]]);

export class Building {
  /** At the height of the eaves. The first is the outline. */
  readonly rings: Vector3[][];
  readonly style: Style;
  private readonly random: Random;

  constructor(
    private readonly look: BlockLook,
    isWinter: boolean,
  ) {
    const [x, y] = look.rings[0][0];
    this.random = randomAt(x + look.eaves, y);
    this.style = styleOf(look, this.random, isWinter);
    // Maps repeat walls and roofs. No two then lie in quite the same plane, where they would flicker.
    const [within, eaves] = [this.random(0, 0.04), look.eaves + this.random(0, 0.08)];
    this.rings = look.rings.map((points) =>
      inset(
        points.map(([x, y]) => new Vector3(x, y, 0)),
        within,
        eaves,
      ),
    );
  }

  /** `detail` is 0 from close by, and goes up with each doubling of distance. */
  build(sheet: Sheet, source: Source, headroom: number, detail: number): void {
    const { look, rings, style } = this;
    const isGrounded = look.bottom <= look.floor;
    const levels = {
      bottom: look.bottom,
      floor: isGrounded ? look.floor : look.bottom,
      isGrounded,
      eaves: rings[0][0].z,
    };
    for (const [from, to] of rings.flatMap(edgesOf).filter(([from, to]) => from.distanceTo(to) > 0.01)) {
      const facade = new Facade(sheet, from, to, style, this.openings(from, to, headroom));
      const before = (share: number, out: number) => facade.at(share * facade.length, 0, out);
      const ground = Math.max(
        ...[0.1, 0.9].map((share) => before(share, 0.5)).map(({ x, y }) => source.heights(x, y, 1, 1)[0]),
      );
      const isByRoad =
        detail < (style.hasShops ? 3 : 2)
          ? [3, 8].map((out) => before(0.5, out)).some(({ x, y }) => source.isByRoad(x, y))
          : false;
      facade.build(levels, ground + 0.08, isByRoad, detail);
      // Through an opening, the building is seen from within.
      if (look.openings.length > 0) this.lining(sheet, to, from, headroom);
    }
    const ceiling = isGrounded ? Math.max(...look.openings.map(([[, , z]]) => z + headroom)) : look.bottom;
    if (Number.isFinite(ceiling)) {
      const underside = rings.map((points) => points.map((point) => point.clone().setZ(Math.min(ceiling, look.eaves))));
      sheet.level(underside, plain(shade(STUCCO, 0.7)), 4, -1);
    }
    if (detail > 4) sheet.level(rings, style.roof.flat, 4);
    else if (style.roof.run === 0) this.flatRoof(sheet, detail);
    else this.pitchedRoof(sheet, detail);
  }

  /** Those that nothing shows through or under, as the skyline takes them. */
  walls({ x, y, z }: Vector3): number[] {
    const { bottom, floor, openings } = this.look;
    if (bottom > floor || openings.length > 0) return [];
    const edges = this.rings.flatMap(edgesOf);
    return edges.flatMap(([from, to]) => [from.x - x, from.y - y, to.x - x, to.y - y, bottom - z, from.z - z]);
  }

  /** Its slopes and its flat top. A house on four corners gets gables: slopes that stand upright. */
  roof(): Roof {
    const { run, pitch, overhang } = this.style.roof;
    const eaves = this.rings.map((points) => inset(points, -overhang, points[0].z + (run ? 0.12 : PARAPET)));
    const roof = hipped(eaves, run + overhang, pitch);
    if (this.look.kind !== 'house' || eaves.flat().length !== 4 || roof.slopes.length < 4) return roof;
    const turn = eaves[0][0].distanceTo(eaves[0][1]) > eaves[0][1].distanceTo(eaves[0][2]) ? 0 : 1;
    const [a, b, c, d] = [0, 1, 2, 3].map((i) => eaves[0][(i + turn) % 4]);
    const rise = Math.min((pitch * b.distanceTo(c)) / 2, 4.5);
    const [near, far] = [up(a.clone().lerp(d, 0.5), rise), up(b.clone().lerp(c, 0.5), rise)];
    return {
      slopes: [
        [a, b, far, near],
        [c, d, near, far],
        [b, c, far],
        [d, a, near],
      ],
      top: [],
    };
  }

  private openings(from: Vector3, to: Vector3, headroom: number): Opening[] {
    const [way, inward] = [to.clone().sub(from).normalize(), inwardOf(from, to)];
    return this.look.openings.flatMap((ends): Opening[] => {
      const offsets = ends.map((end) => new Vector3(...end).sub(from));
      const [a, b] = offsets.map((offset) => offset.dot(way));
      const isHere = offsets.every((offset) => Math.abs(offset.dot(inward)) < 0.3);
      return isHere ? [[Math.min(a, b), Math.max(a, b), ends[0][2] + headroom]] : [];
    });
  }

  private lining(sheet: Sheet, from: Vector3, to: Vector3, headroom: number): void {
    const bare = { ...this.style, wall: shade(this.style.wall, 0.6), blank: 'plaster' as const, bay: Infinity };
    const { bottom, eaves } = this.look;
    new Facade(sheet, from, to, bare, this.openings(from, to, headroom)).build(
      { bottom, floor: bottom, isGrounded: false, eaves },
      bottom,
      false,
      3,
    );
  }

  private flatRoof(sheet: Sheet, detail: number): void {
    const { rings, style } = this;
    const z = rings[0][0].z;
    const coping = plain(blend(style.wall, STUCCO, 0.5));
    const rims = rings.map((points) => points.map((point) => up(point, PARAPET)));
    for (const [r, points] of rings.entries()) this.loft(sheet, points, rims[r], coping);
    const decks = detail < 2 ? rims.map((points) => inset(points, 0.35, z + 0.2)) : rims;
    if (detail < 2) for (const [r, points] of rims.entries()) this.loft(sheet, points, decks[r], coping);
    sheet.level(decks, style.roof.flat, 4);
    for (const [center, room] of detail < 3 ? this.clearings(decks).slice(0, 3) : []) {
      const size = Math.min(room * this.random(0.4, 0.8), 4.5);
      if (size > 0.8) sheet.block(this.square(center, size), this.random(1.3, 2.8), MACHINE, plain(MACHINE.tint));
    }
  }

  private pitchedRoof(sheet: Sheet, detail: number): void {
    const { rings, style, look } = this;
    const { coat, flat, overhang } = style.roof;
    const { slopes, top } = this.roof();
    const trim = plain(look.kind === 'shed' ? style.wall : STUCCO);
    for (const points of detail > 2 ? [] : rings) {
      const z = points[0].z;
      const [under, edge, lip] = [
        inset(points, 0, z - 0.9 * overhang),
        inset(points, -overhang, z - 0.1),
        inset(points, -overhang, z + 0.12),
      ];
      this.loft(sheet, under, detail < 2 ? edge : lip, plain(shade(trim.tint, 0.92)));
      if (detail < 2) this.loft(sheet, edge, lip, trim);
    }
    for (const slope of slopes) {
      const isGable = Math.abs(normalOf(slope).z) < 0.01;
      sheet.face(slope, isGable ? { layer: LAYER[style.blank], tint: style.wall } : coat, isGable ? style.story : 2.5);
      if (!isGable && detail < 2 && look.kind !== 'shed') this.furnish(sheet, slope);
    }
    if (top.length > 0) sheet.level(top, flat, 2.5);
    const [clearing] = look.kind === 'monument' && look.eaves - look.floor > 8 ? this.clearings(rings) : [];
    if (clearing && clearing[1] > 2.5) this.lantern(sheet, clearing[0], Math.min(0.8 * clearing[1], 4.5));
  }

  /** Chimneys and dormers on one slope of a roof. */
  private furnish(sheet: Sheet, [left, right, farRight, farLeft = farRight]: Vector3[]): void {
    const { style, look } = this;
    const random = randomAt(left.x, right.y);
    const [length, rise] = [farLeft.distanceTo(farRight), farLeft.z - left.z];
    if (length < 4 || rise < 1.2 || look.kind === 'monument') return;
    const [way, inward] = [right.clone().sub(left).normalize(), inwardOf(left, right)];
    for (let along = random(1, 6); along < length - 1; along += random(8, 16)) {
      const foot = up(farLeft, -0.8).addScaledVector(way, along);
      if (random() < 0.6) sheet.block(this.square(foot, 0.55), random(1.6, 2.2), BRICK, SOOT);
    }
    if (look.kind === 'house' || rise < 2.2) return;
    const count = Math.floor(length / (1.5 * style.bay));
    const { pitch } = style.roof;
    for (let n = 0; n < count; n++) {
      const sill = up(farLeft, 0.45 - rise)
        .addScaledVector(way, ((n + 0.5) * length) / count)
        .addScaledVector(inward, (0.45 - rise) / pitch);
      const at = (aside: number, high: number, back = 0) =>
        up(sill, high)
          .addScaledVector(way, aside)
          .addScaledVector(inward, back / pitch);
      const window = { layer: LAYER.modern, tint: STUCCO, accent: style.accent, lit: style.lit };
      sheet.quad([at(-0.65, 0), at(0.65, 0), at(0.65, 1.25), at(-0.65, 1.25)], window, [n + 0.1, 9.24, n + 0.9, 9.9]);
      sheet.face([at(-0.65, 1.25), at(0.65, 1.25), at(0.65, 1.5, 1.5), at(-0.65, 1.5, 1.5)], style.roof.flat);
      sheet.face([at(0.65, 0), at(0.65, 1.5, 1.5), at(0.65, 1.25)], plain(style.roof.coat.tint));
      sheet.face([at(-0.65, 0), at(-0.65, 1.25), at(-0.65, 1.5, 1.5)], plain(style.roof.coat.tint));
    }
  }

  /** A drum with windows, under a dome and a spire. */
  private lantern(sheet: Sheet, center: Vector3, radius: number): void {
    const at = (high: number, share: number) => ring(up(center, high * radius + 4), share * radius, 8);
    const coat = { layer: LAYER.arches, tint: this.style.wall, lit: 0.9 };
    this.loft(sheet, ring(center, radius, 8), at(0, 1), plain(this.style.wall));
    for (const [i, [from, to]] of edgesOf(at(0, 1)).entries())
      sheet.quad([from, to, up(to, 1.5 * radius), up(from, 1.5 * radius)], coat, [i, 0, i + 1, 1]);
    const profile = [
      [1.5, 1],
      [1.56, 1.14],
      [2, 0.98],
      [2.45, 0.62],
      [2.7, 0.2],
      [3.1, 0.12],
      [4.4, 0.005],
    ];
    for (const [i, [high, share]] of profile.slice(1).entries())
      this.loft(sheet, at(profile[i][0], profile[i][1]), at(high, share), this.style.roof.coat);
  }

  /** The middles and radii of circles that lie within the rings, the largest first. */
  private clearings(rings: Vector3[][]): [Vector3, number][] {
    const points = rings.flat();
    const circles = triangulate(rings).map((corners): [Vector3, number] => {
      const [a, b, c] = corners.map((i) => points[i]);
      const sides = [b.distanceTo(c), c.distanceTo(a), a.distanceTo(b)];
      const around = sides[0] + sides[1] + sides[2] || 1;
      const center = a
        .clone()
        .addScaledVector(b.clone().sub(a), sides[1] / around)
        .addScaledVector(c.clone().sub(a), sides[2] / around);
      return [center, b.clone().sub(a).cross(c.clone().sub(a)).length() / around];
    });
    circles.sort((a, b) => b[1] - a[1]);
    if (points.length === 4 && circles.length > 0) circles[0][0] = points[0].clone().lerp(points[2], 0.5);
    return circles;
  }

  /** Square to its first wall, with corners `radius` from the center. */
  private square(center: Vector3, radius: number): Vector3[] {
    const way = this.rings[0][1].clone().sub(this.rings[0][0]);
    return ring(center, radius, 4, Math.atan2(way.y, way.x) + Math.PI / 4);
  }

  private loft(sheet: Sheet, low: Vector3[], high: Vector3[], coat: Coat): void {
    for (const i of low.keys()) {
      const next = (i + 1) % low.length;
      sheet.face([low[i], low[next], high[next], high[i]], coat);
    }
  }
}
