// A timber house, in its own frame: x along the ridge, the door toward +y, z up from the floor.
// Trim and eaves stand a few centimeters proud of the solid shape; nothing that a vehicle could reach sticks out more.

import type { Vector3 } from 'three';
import type { BuildingLook } from '../../generated/types/BuildingLook';
import { type Random, randomAt } from '../random';
import { blend, type Color, Model, type Paint, rgb, SNOW, shade, v } from './model';

export const TRIM = rgb(0xe2e2e0);
export const STONE = rgb(0x84848a);
const BRICK = rgb(0x9c5a45);
export const GLASS = [rgb(0x33495e), rgb(0x8fb4cc)];
const LAMPLIGHT = [rgb(0xf2a648), rgb(0xffe2a0)];
const ACCENTS = [0x2f6468, 0x35507a, 0x7a3b2e, 0x4b6b3c].map(rgb);
const BOARD = 0.28;

/** Lays things on one wall: `u` runs to the right as seen from outside, from the wall's middle. */
export class Wall {
  constructor(
    private readonly model: Model,
    private readonly outward: Vector3,
    private readonly distance: number,
    readonly half: number,
  ) {}

  at(u: number, z: number, out = 0): Vector3 {
    const { x, y } = this.outward;
    return v(x * (this.distance + out) - y * u, y * (this.distance + out) + x * u, z);
  }

  /** A flat rectangle `out` in front of the wall. */
  panel(u: number, width: number, bottom: number, top: number, out: number, paint: Paint): void {
    this.model.face(this.corners(u, width, bottom, top, out), paint);
  }

  /** A block that stands `out` from the wall. */
  block(u: number, width: number, bottom: number, top: number, out: number, paint: Paint): void {
    const front = this.corners(u, width, bottom, top, out);
    this.model.loft(this.corners(u, width, bottom, top, 0), front, paint);
    this.model.face(front, paint);
  }

  private corners(u: number, width: number, bottom: number, top: number, out: number): Vector3[] {
    const [left, right] = [u - width / 2, u + width / 2];
    return [this.at(left, bottom, out), this.at(right, bottom, out), this.at(right, top, out), this.at(left, top, out)];
  }
}

export function house(look: BuildingLook, detail: number, isWinter: boolean): Model {
  const model = new Model();
  const random = randomAt(look.position[0], look.position[1]);
  const [length, width, height] = look.size;
  const accent = ACCENTS[Math.floor(random(0, ACCENTS.length))];
  const shutters = random() < 0.6 && detail < 2 ? accent : null;
  const sides = [1, -1].map((sign) => new Wall(model, v(0, sign, 0), width / 2, length / 2));
  const gables = [1, -1].map((sign) => new Wall(model, v(sign, 0, 0), length / 2, width / 2));
  const hasDoor = height > 2.15 && length > 1.6;

  for (const wall of [...sides, ...gables]) {
    const gable = gables.includes(wall) ? look.roof_height : 0;
    siding(model, wall, height, gable, look.color, detail);
    wall.panel(0, 2 * wall.half + 0.06, -look.foundation - 0.3, Math.min(0.3, height / 4), 0.03, STONE);
    if (detail < 3) for (const end of [-1, 1]) wall.panel(end * (wall.half - 0.06), 0.2, 0.3, height, 0.04, TRIM);

    const bays = Math.floor(wall.half / 1.25);
    const doorBay = wall === sides[0] && hasDoor ? bays >> 1 : -1;
    const middle = (bay: number) => (bays ? ((bay + 0.5) / bays - 0.5) * 2 * (wall.half - 0.2) : 0);
    if (doorBay >= 0) door(model, wall, middle(doorBay), accent, look.roof_color, detail);
    for (let sill = 0.95; sill + 1.3 < height; sill += 2.5) {
      for (let bay = 0; bay < bays; bay++) {
        if (bay !== doorBay || sill > 1)
          window(wall, middle(bay), sill, 1.1, shutters, detail, randomAt(bay, sill + wall.at(0, 0).x));
      }
    }
    if (gable > 1.5 && wall.half > 1.8) window(wall, 0, height + 0.15, 0.7, null, detail, randomAt(length, width));
  }
  roof(model, look, detail, isWinter, random(-0.28, 0.28) * length);
  return model;
}

function siding(model: Model, wall: Wall, height: number, gable: number, color: Color, detail: number): void {
  const half = (z: number) => wall.half * (z <= height ? 1 : Math.max(1 - (z - height) / gable, 0.001));
  for (const [from, rise] of [
    [0, height],
    [height, gable],
  ]) {
    const boards = Math.min(Math.ceil(rise / BOARD), detail < 2 ? 40 : 1);
    for (let i = 0; i < boards; i++) {
      const [low, high] = [from + (rise * i) / boards, from + (rise * (i + 1)) / boards];
      const corners = [
        wall.at(-half(low), low),
        wall.at(half(low), low),
        wall.at(half(high), high),
        wall.at(-half(high), high),
      ];
      // Each board lies in the shade of the one above.
      model.face(corners, (point) => shade(color, point.z > low ? 0.88 : 1.04));
    }
  }
}

function window(
  wall: Wall,
  u: number,
  sill: number,
  size: number,
  shutters: Color | null,
  detail: number,
  random: Random,
): void {
  const [wide, top] = [size * 0.85, sill + size];
  const [low, high] = random() < 0.25 ? LAMPLIGHT : GLASS;
  // From afar the layers stand farther apart, or the depth buffer could not tell them apart.
  const layer = detail < 2 ? 0.02 : 0.08;
  wall.panel(u, wide + 0.22, sill - 0.11, top + 0.11, layer * 1.5, TRIM);
  wall.panel(u, wide, sill, top, layer * 2.5, (point) => (point.z > sill ? high : low));
  if (detail > 1) return;
  wall.panel(u, 0.06, sill, top, 0.065, TRIM);
  wall.panel(u, wide, sill + size * 0.58, sill + size * 0.58 + 0.05, 0.065, TRIM);
  if (shutters)
    for (const side of [-1, 1]) wall.panel(u + side * (wide / 2 + 0.3), 0.36, sill - 0.05, top + 0.05, 0.04, shutters);
  if (detail === 0) wall.block(u, wide + 0.34, sill - 0.15, sill - 0.07, 0.1, TRIM);
}

function door(model: Model, wall: Wall, u: number, color: Color, roofColor: Color, detail: number): void {
  wall.panel(u, 1.25, 0, 2.15, 0.05, TRIM);
  wall.panel(u, 0.95, 0.05, 2.02, detail < 2 ? 0.07 : 0.16, color);
  if (detail > 1) return;
  wall.panel(u, 0.5, 1.3, 1.8, 0.085, LAMPLIGHT[1]);
  wall.panel(u + 0.36, 0.07, 0.98, 1.08, 0.085, TRIM);
  // A porch roof on brackets, above a rider's head.
  const hood = [wall.at(u - 0.95, 2.2), wall.at(u + 0.95, 2.2), wall.at(u, 2.7)];
  model.prism(hood, wall.at(0, 0, 0.7).sub(wall.at(0, 0)), roofColor, TRIM);
}

export function roof(
  model: Model,
  look: BuildingLook,
  detail: number,
  isWinter: boolean,
  chimneyX: number | null,
): void {
  const [length, width, height] = look.size;
  const overhang = height > 2 ? 0.38 : 0.05;
  const pitch = look.roof_height / (width / 2);
  const [end, eave, ridge] = [length / 2 + overhang, width / 2 + overhang, height + look.roof_height];
  for (const side of [1, -1]) {
    const at = (x: number, y: number, lift: number) => v(side * x, side * y, ridge - pitch * y + lift);
    const sheet = (from: number, to: number, lift: number) => [
      at(from, 0, lift),
      at(to, 0, lift),
      at(to, eave, lift),
      at(from, eave, lift),
    ];
    model.loft(sheet(-end, end, -0.08), sheet(-end, end, 0.1), TRIM);
    model.face(sheet(-end, end, -0.08).reverse(), shade(TRIM, 0.7));
    if (isWinter) {
      const blanket = sheet(0.1 - end, end - 0.1, 0.38);
      model.loft(sheet(-end, end, 0.1), blanket, SNOW);
      model.face(blanket, SNOW);
      continue;
    }
    const sheets = detail < 2 ? Math.min(Math.ceil(length / 0.6), 60) : 1;
    for (let i = 0; i < sheets; i++) {
      const corners = sheet(end * ((2 * i) / sheets - 1), end * ((2 * (i + 1)) / sheets - 1), 0.1);
      const color = blend(look.roof_color, TRIM, randomAt(i, side)(0, 0.06));
      model.face(corners, (point) => shade(color, sheets > 1 && point.x === corners[0].x ? 0.86 : 1.03));
    }
  }
  if (chimneyX === null || height <= 2.15 || width < 3.5) return;
  const y = -width * 0.12;
  model.box(v(chimneyX - 0.32, y - 0.3, height), v(chimneyX + 0.32, y + 0.3, ridge + 0.6), BRICK);
  if (detail < 2)
    model.box(
      v(chimneyX - 0.39, y - 0.37, ridge + 0.6),
      v(chimneyX + 0.39, y + 0.37, ridge + 0.74),
      STONE,
      shade(STONE, 0.4),
    );
}
