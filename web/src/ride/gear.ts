import type { Abilities } from '../generated/types/Abilities';
import type { Command } from '../generated/types/Command';
import type { GearFrame } from '../generated/types/GearFrame';

export const GEAR = ['helmet', 'belt', 'passenger'] as const;
export type GearItem = (typeof GEAR)[number];

/** Those that this vehicle gives a choice of. */
export function gearOffered(gear: GearFrame, abilities?: Abilities): GearItem[] {
  return GEAR.filter(
    (item) =>
      gear[item] !== null &&
      !(
        item === 'helmet' &&
        (abilities?.has_cabin || abilities?.is_rover || abilities?.is_on_foot || abilities?.is_pedaled)
      ),
  );
}

export function toggled(gear: GearFrame, item: GearItem): Command {
  const worn = { helmet: gear.helmet, belt: gear.belt ?? true, passenger: gear.passenger ?? false };
  return { type: 'wear', gear: { ...worn, [item]: !worn[item] } };
}
