// What a tire does to each kind of ground, as far as the eye can tell.

import type { WeatherKind } from '../generated/types/WeatherKind';
import { type Ink, ink } from './strokes';

export interface Ground {
  /** The color of dust or smoke, and how much of it rises from rolling and from sliding, 0 to 1. */
  dust: Ink;
  rolling: number;
  sliding: number;
  /** The surface's `dust` at which those hold. */
  usual: number;
  /** The colors of tracks and of thrown lumps. */
  mark: Ink;
  lumps: Ink;
  /** How dark a rolling tire's track is, 0 to 1. Soft ground also throws lumps. */
  softness: number;
  /** Under a film of water, which tires wipe off and throw up, and which keeps rubber from marking or smoking. */
  isWet?: boolean;
}

const ground = (
  dust: number,
  rolling: number,
  sliding: number,
  mark: number,
  softness: number,
  lumps = mark,
): Ground => ({
  dust: ink(dust),
  rolling,
  sliding,
  usual: 1,
  mark: ink(mark),
  lumps: ink(lumps),
  softness,
});

const PAVEMENT = ground(0xe8e8ea, 0, 0.9, 0x141416, 0);
const WET_PAVEMENT = { ...ground(0xe4edf2, 0.9, 0.5, 0x9aa0a8, 0), isWet: true };

const GROUNDS = new Map(
  Object.entries({
    asphalt: PAVEMENT,
    'old-asphalt': PAVEMENT,
    concrete: PAVEMENT,
    'wet-asphalt': WET_PAVEMENT,
    'wet-tiles': WET_PAVEMENT,
    dirt: ground(0xf5e2be, 0.75, 1, 0x57391f, 0.36),
    gravel: ground(0xf0e9da, 0.65, 1, 0x4f483e, 0.26),
    grass: ground(0xcfc796, 0.06, 0.45, 0x38401a, 0.28),
    mud: ground(0x6b5138, 0, 0.15, 0x2b1c10, 0.6),
    snow: ground(0xeaf1ff, 0.6, 1, 0x8ba3c7, 0.5, 0xffffff),
    'packed-snow': ground(0xf4f8ff, 0.4, 0.9, 0x7f96bd, 0.3, 0xffffff),
    ice: ground(0xf0f8ff, 0, 0.2, 0xffffff, 0),
    sand: ground(0xf2e0b6, 0.85, 1, 0x87693c, 0.42),
    regolith: ground(0xa8a6a2, 0.5, 0.8, 0x38383a, 0.5),
    rock: ground(0xd6d2ca, 0.1, 0.4, 0x26262a, 0),
  }),
);
/** For a surface that a world file defines itself. */
const UNKNOWN = ground(0xd9cdb5, 0.3, 0.7, 0x3a3026, 0.2);

/** Of the built-in worlds' surfaces, where it is not 1. */
const USUAL_DUST = new Map(
  Object.entries({
    gravel: 0.7,
    bedrock: 0.7,
    scree: 0.7,
    grass: 0.1,
    heath: 0.1,
    woodland: 0.1,
    mud: 0,
    snow: 0.5,
    'packed-snow': 0.35,
    sand: 0.9,
  }),
);

/** Each soft soil looks like one of the grounds above. */
const SOILS: [RegExp, string][] = [
  [/^(dry|lete)-sand$/, 'sand'],
  [/-loam$/, 'dirt'],
  [/heavy-clay$|^clayey-soil$/, 'mud'],
  [/^(us|swedish)-snow$/, 'snow'],
  [/^(lunar|grc)-/, 'regolith'],
];

export const groundNamed = (name: string): Ground => lookOf(SOILS.find(([soils]) => soils.test(name))?.[1] ?? name);

const lookOf = (name: string): Ground => ({
  ...(GROUNDS.get(name) ?? UNKNOWN),
  usual: USUAL_DUST.get(name) ?? 1,
});

const [UNDER_SNOW, GLAZED] = ['packed-snow', 'ice'].map(lookOf);

/** What a tire meets on that ground in this weather. */
export function inWeather(ground: Ground | undefined, kind?: WeatherKind): Ground | undefined {
  if (kind === 'snow') return { ...UNDER_SNOW, usual: 0 };
  if (ground?.softness !== 0) return ground;
  return kind === 'rain' ? WET_PAVEMENT : kind === 'ice' ? GLAZED : ground;
}
