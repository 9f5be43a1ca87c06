// A person's preferences, remembered by the browser.

import type { LidarView } from './generated/types/LidarView';
import { Store } from './store';
import { loadRecord, saveRecord } from './stored';
import { SHADOW_MODES, type ShadowMode } from './view/moon/settings';

export const UNITS = ['mph', 'kmh'] as const;
export const QUALITIES = ['auto', 'low', 'medium', 'high'] as const;
const BRAKE_LIGHTS = ['scenario', 'plain', 'intensity', 'shape'] as const;

export interface Settings {
  units: (typeof UNITS)[number];
  quality: (typeof QUALITIES)[number];
  /** On the Moon. */
  shadows: ShadowMode;
  /** Traffic's. */
  brakeLights: (typeof BRAKE_LIGHTS)[number];
  lidar: LidarView;
  forces: boolean;
  rigging: boolean;
  debriefs: boolean;
  /** On two wheels a pad's stick is the torque on the handlebar. */
  rawSteering: boolean;
  /** 0 to 1. */
  volume: number;
  muted: boolean;
  reducedMotion: boolean;
}

const KEY = 'skidpad.settings';
const VERSION = 1;
const SWITCH = [true, false];

export class SettingsStore extends Store<Settings> {
  /** A `quality` in the address holds for this visit only. */
  constructor(quality: string | null) {
    const saved = loadRecord(KEY, VERSION);
    super({
      units: oneOf(UNITS, saved.units) ?? (/^en-(US|GB)/.test(navigator.language) ? 'mph' : 'kmh'),
      quality: oneOf(QUALITIES, quality) ?? oneOf(QUALITIES, saved.quality) ?? 'auto',
      shadows: oneOf(SHADOW_MODES, saved.shadows) ?? 'hard',
      brakeLights: oneOf(BRAKE_LIGHTS, saved.brakeLights) ?? 'scenario',
      lidar: oneOf<LidarView>(['on', 'dense'], saved.lidar) ?? 'off',
      forces: saved.forces !== false,
      rigging: saved.rigging === true,
      debriefs: saved.debriefs !== false,
      rawSteering: saved.rawSteering === true,
      volume: typeof saved.volume === 'number' ? Math.min(1, Math.max(0, saved.volume)) : 0.8,
      muted: saved.muted === true,
      reducedMotion: oneOf(SWITCH, saved.reducedMotion) ?? matchMedia('(prefers-reduced-motion: reduce)').matches,
    });
  }

  choose(change: Partial<Settings>) {
    this.update(change);
    saveRecord(KEY, VERSION, { ...loadRecord(KEY, VERSION), ...change });
  }
}

export function oneOf<T>(allowed: readonly T[], value: unknown): T | undefined {
  return allowed.find((option) => option === value);
}
