// Each road user's model, colors and extras, from its own random number.

import type { UserFrame } from '../generated/types/UserFrame';
import { WEARS } from './people';
import { type DESIGNS, EXTRAS } from './vehicles';

const PAINTS = [
  0xf1eee6, 0xf1eee6, 0xb9bec6, 0x8a929c, 0x3a3f49, 0xc8372d, 0x8f2430, 0x2f6cb5, 0x24406e, 0x7fb5d6, 0x2f7f62,
  0xe58a2b, 0xd9c7a0, 0x9db87a,
];
const LIVERIES = [0xd23b2e, 0x1f78b8, 0x2c9a6b, 0xf0b429, 0xe8762b];
const TOPS = [
  0xd8483b, 0xf0b429, 0x2f7fc0, 0x2c9a7b, 0xf1eee6, 0x7b5aa6, 0xe8863b, 0xd9799b, 0x44505f, 0xb79a6e, 0x6f9b4a,
];
const TROUSERS = [0x33507f, 0x2b3340, 0x4f6f9c, 0x8a7a5c, 0x55565c, 0x5a3a34];
const SKINS = [0xf3c9a8, 0xe8b088, 0xd29a6e, 0xa9714b, 0x7a4d33];
const HAIRS = [0x2a211d, 0x2a211d, 0x5a3a24, 0x8a5a2e, 0xd2ac62, 0xb9b6b0, 0x9c4524];
const TAXI = 0xf6c019;

/** From 0 up to 1, and another for each `purpose`. */
function chance(look: number, purpose: number): number {
  let bits = Math.imul(look ^ Math.imul(purpose + 1, 0x9e3779b9), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

const pick = (colors: number[], look: number, purpose: number) =>
  colors[Math.floor(chance(look, purpose) * colors.length)];

export interface Outfit {
  paints: number[];
  options: number[];
}

export function modelOf({ kind, size, look }: UserFrame): keyof typeof DESIGNS {
  if (kind === 'van' || kind === 'truck' || kind === 'bus') return kind;
  if (size[2] > 1.62) return 'wagon';
  return size[0] < 4.25 ? 'hatchback' : chance(look, 0) < 0.7 ? 'sedan' : 'wagon';
}

export function paintwork(user: UserFrame): Outfit {
  const [{ kind, look }, model] = [user, modelOf(user)];
  const isTaxi = kind === 'car' && model === 'sedan' && chance(look, 1) > 0.88;
  const hasBox = kind === 'car' && model === 'wagon' && chance(look, 1) > 0.8;
  const usual =
    kind === 'van' && chance(look, 1) < 0.5
      ? PAINTS[0]
      : pick(kind === 'car' || kind === 'van' ? PAINTS : LIVERIES, look, 2);
  const options = [Number(isTaxi) * EXTRAS.taxi + Number(hasBox) * EXTRAS.roofBox];
  return { paints: [isTaxi ? TAXI : usual, pick(LIVERIES, look, 3), 0, 0], options };
}

export function clothes({ kind, look, is_hit }: UserFrame, isRaining: boolean): Outfit {
  const isWalking = kind === 'pedestrian';
  const hasUmbrella = isWalking && isRaining && !is_hit && chance(look, 9) < 0.7;
  const shares: [number, number][] = [
    [WEARS.longHair, 0.4],
    [WEARS.backpack, 0.22],
    [WEARS.coat, isWalking ? 0.25 : 0],
    [WEARS.bag, isWalking && !hasUmbrella && !is_hit ? 0.2 : 0],
    [WEARS.helmet, isWalking ? 0 : 0.75],
    [WEARS.umbrella, Number(hasUmbrella)],
  ];
  const options = shares.reduce((sum, [option, share]) => sum + (chance(look, 16 + option) < share ? option : 0), 0);
  return { paints: [TOPS, TROUSERS, SKINS, HAIRS].map((colors, i) => pick(colors, look, 4 + i)), options: [options] };
}
