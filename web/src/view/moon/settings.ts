// What each tier draws on the Moon, which spends on relief and shadows what the Earth spends on trees.

import type { CelestialBody } from '../../generated/types/CelestialBody';
import { TIERS, type Tier, type TierSettings } from '../tiers';

export const SHADOW_MODES = ['off', 'land', 'hard', 'soft'] as const;
export type ShadowMode = (typeof SHADOW_MODES)[number];

/** Texels a side in each of the maps of the land's shadows. */
export const LAND_SHADOW_TEXELS: Record<Tier, number> = { low: 256, medium: 384, high: 512 };

/** A tile's map of slopes holds gradients up to this, either way. */
export const TILE_SLOPE = 1.3;

/** Pebbles take the place of grass. */
const MOON: Record<Tier, TierSettings> = {
  low: {
    ...TIERS.low,
    shadows: { texels: 640, reach: 9, props: true },
    ground: { finest: 16, cells: 64, texels: 65, split: 0.55, error: 1 / 190, farError: 2.4, prelit: false },
    props: { ...TIERS.low.props, finest: 16, reach: 170, smallest: 1 / 52 },
    grass: { reach: 9, density: 0.45 },
  },
  medium: {
    ...TIERS.medium,
    shadows: { texels: 2048, reach: 18, props: true },
    ground: { finest: 16, cells: 64, texels: 65, split: 0.9, error: 1 / 900, farError: 1.5, prelit: false },
    props: { ...TIERS.medium.props, reach: 600 },
    grass: { reach: 22, density: 2 },
  },
  high: {
    ...TIERS.high,
    shadows: { texels: 4096, reach: 26, props: true },
    ground: { finest: 16, cells: 128, texels: 129, split: 0.9, error: 1 / 1300, farError: 1.3, prelit: false },
    props: { ...TIERS.high.props, reach: 900 },
    grass: { reach: 30, density: 3.5 },
  },
};

export const settingsOn = (body: CelestialBody, tier: Tier): TierSettings => (body === 'moon' ? MOON : TIERS)[tier];
