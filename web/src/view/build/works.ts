// A garage and a control tower, in a house's frame: x along the ridge, the doors toward +y, z up from the floor.

import type { BuildingLook } from '../../generated/types/BuildingLook';
import { randomAt } from '../random';
import { GLASS, roof, STONE, TRIM, Wall } from './house';
import { blend, type Color, Model, rgb, ring, shade, v } from './model';

const DARK = rgb(0x2a2c33);
const BAY = 6;

export function works(look: BuildingLook, detail: number, isWinter: boolean): Model {
  const model = new Model();
  const [length, width, height] = look.size;
  const walls = [v(0, 1, 0), v(0, -1, 0), v(1, 0, 0), v(-1, 0, 0)].map((outward) =>
    outward.x ? new Wall(model, outward, length / 2, width / 2) : new Wall(model, outward, width / 2, length / 2),
  );
  // From afar the layers stand farther apart, or the depth buffer could not tell them apart.
  const layer = detail < 2 ? 0.025 : 0.09;
  for (const [side, wall] of walls.entries()) {
    wall.panel(0, 2 * wall.half, 0, height, 0, (point) => shade(look.color, point.z > 0 ? 1.02 : 0.94));
    wall.panel(0, 2 * (wall.half + layer), -look.foundation - 0.3, Math.min(0.45, height / 4), layer, STONE);
    const gable = [wall.at(-wall.half, height), wall.at(wall.half, height), wall.at(0, height + look.roof_height)];
    if (side > 1) model.face(gable, look.color);
    if (look.style === 'tower') towerWall(wall, look, layer, side === 0);
    else garageWall(wall, look, layer, side === 0, detail);
  }
  roof(model, look, detail, isWinter, null);
  if (look.style === 'tower') crown(model, look);
  return model;
}

/** A band of windows between mullions. */
function glazing(wall: Wall, u: number, width: number, bottom: number, top: number, layer: number): void {
  wall.panel(u, width + 0.2, bottom - 0.1, top + 0.1, layer, TRIM);
  const panes = Math.ceil(width / 1.6);
  for (let pane = 0; pane < panes; pane++) {
    const middle = u + ((pane + 0.5) / panes - 0.5) * width;
    wall.panel(middle, width / panes - 0.1, bottom, top, 2 * layer, (point) => GLASS[Number(point.z > bottom)]);
  }
}

function garageWall(wall: Wall, look: BuildingLook, layer: number, isFront: boolean, detail: number): void {
  const height = look.size[2];
  const [bays, lintel] = [Math.max(Math.floor((2 * wall.half) / BAY), 1), Math.min(0.68 * height, 4)];
  wall.panel(0, 2 * (wall.half + layer), 0.84 * height, 0.95 * height, layer, look.roof_color);
  for (let bay = 0; bay < bays; bay++) {
    const [u, width] = [((bay + 0.5) / bays - 0.5) * 2 * wall.half, (1.5 * wall.half) / bays];
    if (!isFront) {
      glazing(wall, u, 0.8 * width, 0.6 * lintel, lintel, layer);
      continue;
    }
    // Some doors are rolled up.
    const sill = randomAt(bay, look.position[0])() < 0.35 ? 0.72 * lintel : 0;
    wall.panel(u, width + 0.36, 0, lintel + 0.18, 2 * layer, TRIM);
    if (sill > 0) wall.panel(u, width, 0, sill, 3 * layer, (point) => (point.z > 0 ? DARK : blend(DARK, STONE, 0.45)));
    const slats = detail < 2 ? Math.ceil((lintel - sill) / 0.45) : 1;
    for (let slat = 0; slat < slats; slat++) {
      const [low, high] = [slat, slat + 1].map((n) => sill + ((lintel - sill) * n) / slats);
      wall.panel(u, width, low, high, 3 * layer, (point) => shade(look.roof_color, point.z > low ? 1.05 : 1.3));
    }
  }
}

/** The height of a tower's top floor, m. */
const cabin = ({ size }: BuildingLook) => Math.min(3.4, size[2] / 2);

function towerWall(wall: Wall, look: BuildingLook, layer: number, isFront: boolean): void {
  const [height, width] = [look.size[2], 2 * wall.half];
  const deck = height - cabin(look);
  glazing(wall, 0, width - 0.3, deck + 0.25 * cabin(look), height - 0.1 * cabin(look), layer);
  const checks = 8;
  const check = Math.min(width / checks, deck / 6);
  for (let n = 0; n < 2 * checks; n++) {
    const [column, row] = [n >> 1, n & 1];
    const color: Color = (column + row) % 2 ? TRIM : look.roof_color;
    const top = deck - 0.3 - row * check;
    wall.panel(((column + 0.5) / checks - 0.5) * width, width / checks, top - check, top, layer, color);
  }
  for (let sill = 3.6; sill + 1.8 < deck - 2 * check; sill += 3.2)
    glazing(wall, 0, 0.4 * width, sill, sill + 1.3, layer);
  if (isFront && deck > 3) wall.panel(0, Math.min(1.4, width / 2), 0, 2.2, 2 * layer, look.roof_color);
}

/** A gallery around the top floor, above any vehicle, and a mast with a wind sock. */
function crown(model: Model, look: BuildingLook): void {
  const [length, width, height] = look.size;
  const [x, y, deck] = [length / 2 + 1.1, width / 2 + 1.1, height - cabin(look)];
  if (deck > 4) {
    model.box(v(-x, -y, deck - 0.3), v(x, y, deck), TRIM);
    for (const side of [-1, 1]) {
      model.box(v(-x, side * y - 0.04, deck + 0.9), v(x, side * y + 0.04, deck + 1), look.roof_color);
      model.box(v(side * x - 0.04, -y, deck + 0.9), v(side * x + 0.04, y, deck + 1), look.roof_color);
      for (let share = -1; share <= 1; share += 0.5) {
        for (const foot of [v(share * x, side * y, deck), v(side * x, share * y, deck)])
          model.box(v(-0.04, -0.04, 0).add(foot), v(0.04, 0.04, 0.9).add(foot), TRIM);
      }
    }
  }
  const tip = height + look.roof_height + 4;
  model.loft(ring(v(0, 0, height), 0.09, 4), ring(v(0, 0, tip), 0.05, 4), TRIM);
  const hoop = (n: number) =>
    ring(v(0, 0, 0), 0.34 - 0.04 * n, 6).map((p) => v(0.45 * n, p.x, tip - 0.3 + p.y - 0.03 * n * n));
  for (let n = 0; n < 5; n++) model.loft(hoop(n), hoop(n + 1), n % 2 ? TRIM : rgb(0xff6a2b));
}
