// How a building is dressed. A map gives only its kind and perhaps a color, so the rest is drawn by lot, by its place.

import type { BlockLook } from '../../../generated/types/BlockLook';
import type { Random } from '../../random';
import { blend, type Color, rgb, SNOW, shade } from '../model';
import type { Coat } from './sheet';
import { LAYER, type Swatch } from './swatches';

export interface Style {
  wall: Color;
  accent: Color;
  /** Of the upper stories, of the one above the ground floor, and of a wall too short for a window. */
  upper: Swatch;
  second: Swatch;
  blank: Swatch;
  /** Of the ground floor, and of its entrance. */
  lower: Swatch;
  entrance: Swatch;
  hasShops: boolean;
  /** Usual sizes, m. */
  bay: number;
  story: number;
  groundFloor: number;
  /** The share of windows that are lit at night. */
  lit: number;
  /** It rises by `pitch` for `run` meters from eaves that reach `overhang` out; a flat one has no run. */
  roof: { coat: Coat; flat: Coat; run: number; pitch: number; overhang: number };
}

const PLASTERS = [
  0xf0d9a8, 0xe8b866, 0xe3a287, 0xf2e8d5, 0xd98d62, 0xb9c7b0, 0xe9c9b5, 0xafc3d0, 0xf3dc8e, 0xd8cfc0,
].map(rgb);
const BRICKS = [0xb0614a, 0x9a5442, 0xc4825c].map(rgb);
const TIMBERS = [0xb23b2c, 0xe9c35c, 0xf0ebdf, 0x6f9478, 0x86a6bd, 0xe0d2b0].map(rgb);
const PANELS = [0xe6e3dc, 0xb9c0c6, 0xd8c8ae, 0x6d7c88, 0xa9705a].map(rgb);
const METALS = [0xb8bcbc, 0x8d9ba4, 0xa8604e, 0xcfc6ae].map(rgb);
export const ACCENTS = [0x2f6468, 0x2e4c7c, 0x9a3328, 0x3f6b42, 0x3a3d44, 0xc07a2a, 0x6d3550].map(rgb);
const TINS = [0x555a62, 0x9c4a3a, 0x474b52, 0x5f8f7c, 0x7b8088].map(rgb);
const CLAYS = [0xb85c3c, 0x4c4e56, 0xa04c38, 0xc8764a].map(rgb);
const COPPER = rgb(0x6aa892);

export const pick = <T>(random: Random, choices: readonly T[]) => choices[Math.floor(random(0, choices.length))];

export function styleOf(look: BlockLook, random: Random, isWinter: boolean): Style {
  const one = <T>(...choices: T[]) => pick(random, choices);
  const covering = (name: Swatch, tint: Color): Coat =>
    isWinter ? { layer: LAYER.plain, tint: SNOW } : { layer: LAYER[name], tint };
  const roof = (name: Swatch, tint: Color, run: number, pitch: number, overhang: number) => {
    const flat = run > 0 ? covering('seams', shade(tint, 0.92)) : covering(name, tint);
    return { coat: covering(name, tint), flat, run, pitch, overhang };
  };
  const flat = () => roof('gravel', shade(rgb(0x9c9a98), random(0.75, 1.15)), 0, 0, 0);
  const facade = (upper: Swatch, lower: Swatch, entrance: Swatch, blank: Swatch, colors: Color[]) => {
    // Mappers name pure colors, which no paint has.
    const wall = look.color ? blend(look.color, rgb(0xd8cdbc), 0.3) : shade(pick(random, colors), random(0.95, 1.03));
    return {
      upper,
      second: upper,
      lower,
      entrance,
      blank,
      wall,
      accent: pick(random, ACCENTS),
      hasShops: false,
      lit: random(0.2, 0.55),
    };
  };
  switch (look.kind) {
    case 'house': {
      const walls =
        random() < 0.6
          ? facade('timber', 'timber', 'porch', 'boards', TIMBERS)
          : facade('cottage', 'cottage', 'door', 'plaster', PLASTERS);
      return {
        ...walls,
        bay: 3,
        story: 2.8,
        groundFloor: 2.8,
        roof: roof('tiles', pick(random, CLAYS), 6, random(0.55, 0.85), 0.45),
      };
    }
    case 'office': {
      const walls = facade(one('curtain', 'ribbon', 'ribbon', 'modern'), 'lobby', 'lobby', 'concrete', PANELS);
      return { ...walls, bay: 3, story: 3.5, groundFloor: 4.2, roof: flat() };
    }
    case 'shed':
      return {
        ...facade('sheet', 'sheet', 'gate', 'sheet', METALS),
        bay: 4,
        story: 4,
        groundFloor: 3.6,
        roof: roof('seams', pick(random, TINS), 7, 0.2, 0.2),
      };
    case 'monument': {
      const walls = facade('arches', 'arches', 'door', 'plaster', [PLASTERS[0], PLASTERS[3], BRICKS[2]]);
      return { ...walls, lit: 0.8, bay: 4.2, story: 7, groundFloor: 5.5, roof: roof('seams', COPPER, 8, 0.7, 0.6) };
    }
    default: {
      const upper = one<Swatch>('classic', 'classic', 'classic', 'shutters', 'brick', 'brick', 'railing', 'modern');
      const isOld = upper !== 'modern';
      return {
        ...facade(upper, 'base', 'door', 'plaster', upper === 'brick' ? BRICKS : PLASTERS),
        second: upper === 'classic' ? 'pediment' : upper,
        hasShops: random() < 0.8,
        bay: random(2.7, 3.3),
        story: 3.2,
        groundFloor: 3.9,
        roof: isOld
          ? roof(
              one('seams', 'seams', 'tiles'),
              pick(random, [...TINS, CLAYS[0]]),
              ...one<[number, number]>([5, 0.5], [4, 0.7], [1.6, 1.7]),
              0.45,
            )
          : flat(),
      };
    }
  }
}
