// A person's preferences, remembered by the browser.

import { Store } from './store';

export const UNITS = ['mph', 'kmh'] as const;
export const QUALITIES = ['auto', 'low', 'medium', 'high'] as const;

export interface Settings {
  units: (typeof UNITS)[number];
  quality: (typeof QUALITIES)[number];
  forces: boolean;
}

const KEY = 'skidpad.settings';

export class SettingsStore extends Store<Settings> {
  /** A `quality` in the address holds for this visit only. */
  constructor(quality: string | null) {
    const saved = load();
    super({
      units: oneOf(UNITS, saved.units) ?? (/^en-(US|GB)/.test(navigator.language) ? 'mph' : 'kmh'),
      quality: oneOf(QUALITIES, quality) ?? oneOf(QUALITIES, saved.quality) ?? 'auto',
      forces: saved.forces !== false,
    });
  }

  choose(change: Partial<Settings>) {
    this.update(change);
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...load(), ...change }));
    } catch {
      // Storage is off or full: the choice lasts for this visit.
    }
  }
}

function load(): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
  } catch {
    return {};
  }
}

function oneOf<T>(allowed: readonly T[], value: unknown): T | undefined {
  return allowed.find((option) => option === value);
}
