// Which of the built-in vehicles a rider's badges have unlocked.

import type { Entry } from '../generated/types/Entry';
import type { Host } from '../host/host';
import { riders } from '../progress';

export interface Stall extends Entry {
  /** Badges still to earn. */
  missing: number;
}

/** Only the menu locks: an address, a command line, a file or a lesson may name any vehicle. */
export function garage({ catalog, scene, plan }: Host): Stall[] {
  const { rider, allUnlocked } = riders.value;
  return catalog.vehicles.map((entry) => {
    const price = scene.rewards.find((reward) => reward.vehicle === entry.name)?.badges ?? 0;
    const isGiven = allUnlocked || plan.setup.vehicle === entry.name;
    return { ...entry, missing: isGiven ? 0 : Math.max(0, price - rider.badges) };
  });
}
