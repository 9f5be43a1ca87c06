// Which of the built-in vehicles a rider's badges have unlocked.

import type { Entry } from '../generated/types/Entry';
import type { Reward } from '../generated/types/Reward';
import type { Host } from '../host/host';
import { riders } from '../progress';

export interface Stall extends Entry {
  /** Badges still to earn. */
  missing: number;
}

/** Only the menu locks: an address, a command line, a file or a lesson may name any vehicle. */
export function garage({ catalog, scene, plan }: Host): Stall[] {
  return stalls(catalog.vehicles, scene.rewards, riders.value.rider.badges, plan.setup.vehicle);
}

/** For a rider with so many `badges`, who is `given` one vehicle in any case. */
export function stalls(vehicles: Entry[], rewards: Reward[], badges: number, given?: string | null): Stall[] {
  return vehicles.map((entry) => {
    const price = rewards.find((reward) => reward.vehicle === entry.name)?.badges ?? 0;
    const isGiven = riders.value.allUnlocked || given === entry.name;
    return { ...entry, missing: isGiven ? 0 : Math.max(0, price - badges) };
  });
}
