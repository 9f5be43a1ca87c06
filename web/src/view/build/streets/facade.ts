// One wall of a building. Windows and doors are swatches; what stands out from the wall is above head height.

import type { Vector3 } from 'three';
import { type Random, randomAt } from '../../random';
import { blend, type Color, rgb, shade } from '../model';
import { inwardOf } from './roofs';
import { type Coat, plain, type Sheet } from './sheet';
import { ACCENTS, pick, type Style } from './styles';
import { LAYER, SHOP_ROWS, type Swatch } from './swatches';

export const STUCCO = rgb(0xeee8dc);
const PLINTH: Coat = { layer: LAYER.concrete, tint: rgb(0x96908c) };
const IRON = rgb(0x33383e);

/** A wall's heights in the world, m. */
export interface Levels {
  bottom: number;
  /** Where its lowest story begins, and whether that is at the street. */
  floor: number;
  isGrounded: boolean;
  eaves: number;
}

/** A way through a wall: from and to, in meters along it, and the height of its ceiling. */
export type Opening = [number, number, number];

export class Facade {
  readonly length: number;
  private readonly outward: Vector3;
  private readonly random: Random;
  private readonly bays: number;
  /** Shifts the swatches by whole bays, so that each wall has other windows lit. */
  private readonly shift: number;

  constructor(
    private readonly sheet: Sheet,
    private readonly from: Vector3,
    private readonly to: Vector3,
    private readonly style: Style,
    private readonly openings: Opening[],
  ) {
    this.length = from.distanceTo(to);
    this.outward = inwardOf(to, from);
    this.random = randomAt(from.x, to.y);
    this.bays = Math.max(Math.round(this.length / style.bay), 1);
    this.shift = Math.floor(this.random(0, 90));
  }

  /** `along` meters to the right as seen from outside, and `out` in front of the wall. */
  at(along: number, z: number, out = 0): Vector3 {
    return this.from
      .clone()
      .lerp(this.to, along / this.length)
      .addScaledVector(this.outward, out)
      .setZ(z);
  }

  /** `ground` is the land's height before it. `detail` is 0 from close by, and goes up with each doubling of distance. */
  build({ bottom, floor, isGrounded, eaves }: Levels, ground: number, isByRoad: boolean, detail: number): void {
    const { style, bays } = this;
    const whole = [0, bays];
    const stories = Math.max(
      Math.round((eaves - floor - (isGrounded ? style.groundFloor - style.story : 0)) / style.story),
      1,
    );
    const story = (eaves - floor) / (stories + (isGrounded ? style.groundFloor / style.story - 1 : 0));
    const first = eaves - (stories - 1) * story;
    // On a slope the ground floor rises with the street, until it would be too low to stand in.
    const foot = isGrounded ? Math.max(ground, bottom) : floor;
    if (this.length < 0.6 * style.bay || eaves - foot < 2) {
      this.band(whole, bottom, eaves, this.coat(style.blank), 0, (eaves - bottom) / style.story);
      return;
    }
    const buried = Math.min(Math.max(Math.ceil((foot + 2.5 - first) / story), 0), stories - 1);
    const head = first + buried * story;
    const sill = Math.max(foot, head - 1.4 * style.groundFloor);
    if (detail > 2) {
      // From so far off, one swatch does for all stories.
      const rows = (z: number) => stories - (eaves - z) / story;
      this.band(whole, bottom, eaves, this.coat(style.upper), rows(bottom), stories);
      return;
    }
    this.band(whole, bottom, sill, PLINTH, 0, (sill - bottom) / 3);
    if (!isGrounded) this.band(whole, sill, head, this.coat(style.upper));
    else if (style.hasShops && isByRoad && stories > 1) this.shops(sill, head, detail);
    else this.groundFloor(sill, head, detail < 2 && (isByRoad || this.random() < 0.4));
    const above = stories - 1 - buried;
    const second = above > 1 && style.second !== style.upper ? 1 : 0;
    if (second) this.band(whole, head, head + story, this.coat(style.second), 1, 2);
    if (above > 0) this.band(whole, head + second * story, eaves, this.coat(style.upper), 1 + second, 1 + above);
    if (detail > 0 || above < 1 || style.roof.overhang === 0 || style.lower !== 'base' || this.openings.length > 0)
      return;
    this.ledge([0, this.length], head - 0.08, 0.2, 0.13, plain(STUCCO));
    if (isByRoad && bays > 2 && style.upper !== 'shutters' && this.random() < 0.6) this.balconies(head, story, above);
  }

  private coat(name: Swatch, tint = this.style.wall, accent = this.style.accent, lit = this.style.lit): Coat {
    return { layer: LAYER[name], tint, accent, lit };
  }

  private groundFloor(sill: number, head: number, hasDoor: boolean): void {
    const { lower, entrance, wall } = this.style;
    const tint = lower === 'base' ? shade(blend(wall, PLINTH.tint, 0.3), 0.97) : wall;
    const coat = this.coat(lower, tint, undefined, lower === 'lobby' ? 1 : undefined);
    const door = hasDoor && entrance !== lower ? this.bays >> 1 : this.bays;
    this.band([0, door], sill, head, coat);
    if (door === this.bays) return;
    this.band([door, door + 1], sill, head, this.coat(entrance, tint, undefined, 0.9));
    this.band([door + 1, this.bays], sill, head, coat);
  }

  private shops(sill: number, head: number, detail: number): void {
    const { bays, random, style } = this;
    const [bay, tall, tint] = [this.length / bays, head - sill, shade(blend(style.wall, STUCCO, 0.25), 0.94)];
    for (let first = 0; first < bays; ) {
      const last = Math.min(first + pick(random, [2, 2, 3]), bays);
      const [accent, isArched, hasAwning] = [pick(random, ACCENTS), random() < 0.22, random() < 0.55];
      const name = Math.floor(random(0, 3 * SHOP_ROWS));
      const coat = (swatch: Swatch) => this.coat(swatch, tint, accent, 1);
      this.band([first, last - 1], sill, head, coat(isArched ? 'arcade' : 'shop'));
      this.band([last - 1, last], sill, head, coat(isArched ? 'arcade' : 'shopDoor'));
      if (detail < 2 && !isArched && tall > 3.2 && this.openings.length === 0) {
        const [middle, half, row] = [
          ((first + last) * bay) / 2,
          Math.min(1.7, 0.45 * bay * (last - first)),
          (name % SHOP_ROWS) / SHOP_ROWS,
        ];
        const board = [-1, 1, 1, -1].map((side, i) =>
          this.at(middle + side * half, sill + tall * (i < 2 ? 0.78 : 0.93), 0.05),
        );
        const lettering = coat(`shops${Math.floor(name / SHOP_ROWS)}` as Swatch);
        this.sheet.quad(board, lettering, [0, row, 1, row + 1 / SHOP_ROWS]);
        if (hasAwning) this.awning([first * bay + 0.25, last * bay - 0.25], sill + 0.76 * tall, accent);
      }
      first = last;
      // Between shops, the door to the stairs.
      if (first < bays && random() < 0.4)
        this.band([first, ++first], sill, head, this.coat('door', tint, undefined, 0.9));
    }
  }

  private awning([from, to]: number[], z: number, accent: Color): void {
    const coat = { layer: LAYER.awning, tint: accent };
    const edges = [
      [z, 0],
      [z - 0.42, 1.05],
      [z - 0.62, 1.05],
    ].map(([high, out]) => [this.at(from, high, out), this.at(to, high, out)]);
    for (const [i, [left, right]] of edges.slice(1).entries()) {
      const corners = [left, right, edges[i][1], edges[i][0]];
      this.sheet.quad(corners, coat, [0, 0, Math.round((to - from) / 0.6), 1]);
      this.sheet.face(corners.reverse(), plain(shade(accent, 0.8)));
    }
  }

  private balconies(head: number, story: number, count: number): void {
    const bay = this.length / this.bays;
    const rail = { layer: LAYER.bars, tint: IRON, accent: shade(this.style.wall, 0.8) };
    for (let column = 1; column < this.bays - 1; column += 3) {
      const span = [(column + 0.12) * bay, (column + 0.88) * bay];
      for (let level = count > 2 ? 1 : 0; level < Math.min(count, 6); level++) {
        this.ledge(span, head + level * story, 0.16, 0.85, plain(STUCCO));
        this.ledge([span[0] + 0.05, span[1] - 0.05], head + level * story + 0.16, 0.85, 0.8, rail);
      }
    }
  }

  /** A block that stands `out` from the wall. */
  private ledge([from, to]: number[], z: number, tall: number, out: number, coat: Coat): void {
    const floor = [this.at(from, z), this.at(from, z, out), this.at(to, z, out), this.at(to, z)];
    const top = floor.map((point) => point.clone().setZ(z + tall));
    for (const i of [0, 1, 2])
      this.sheet.quad([floor[i], floor[i + 1], top[i + 1], top[i]], coat, [
        0,
        0,
        Math.round(floor[i].distanceTo(floor[i + 1])),
        1,
      ]);
    this.sheet.face(top, plain(shade(coat.tint, 0.9)));
    this.sheet.face(floor.reverse(), plain(shade(coat.tint, 0.8)));
  }

  /** Covers some bays between two heights, less the openings. The swatch's rows run from `lowest` to `highest`. */
  private band([first, last]: number[], low: number, high: number, coat: Coat, lowest = 0, highest = 1): void {
    const bay = this.length / this.bays;
    const cuts = this.openings
      .flatMap((opening) => opening.slice(0, 2))
      .filter((cut) => cut > first * bay && cut < last * bay);
    const stops = [first * bay, ...cuts.sort((a, b) => a - b), last * bay];
    for (const [i, to] of stops.slice(1).entries()) {
      const from = stops[i];
      const over = this.openings.filter(([left, right]) => left < (from + to) / 2 && (from + to) / 2 < right);
      const base = Math.max(low, ...over.map(([, , ceiling]) => ceiling));
      if (to - from < 1e-3 || high - base < 1e-3) continue;
      const corners = [this.at(from, base), this.at(to, base), this.at(to, high), this.at(from, high)];
      const row = lowest + ((highest - lowest) * (base - low)) / (high - low);
      this.sheet.quad(corners, coat, [this.shift + from / bay, row, this.shift + to / bay, highest]);
    }
  }
}
