// The controls that a mapping can have, and changes to one.

import type { Button } from '../../generated/types/Button';
import type { Levers } from '../../generated/types/Levers';
import type { Mapping } from '../../generated/types/Mapping';
import type { Travel } from '../../generated/types/Travel';
import { fill, lookUp, text } from '../../text';

export type Lever = Exclude<keyof Mapping, 'range' | 'buttons'>;

/** How far each is worked, and whether it goes both ways from its middle. */
export const LEVERS: Record<Lever, { read(levers: Levers): number | undefined; isCentered?: boolean }> = {
  steer: { read: ({ angle = 0, reach = 1 }) => angle / reach, isCentered: true },
  throttle: { read: (it) => it.throttle },
  brake: { read: (it) => Math.min(it.brake_front ?? 0, it.brake_rear ?? 0) },
  clutch: { read: (it) => it.clutch },
  handbrake: { read: (it) => it.handbrake },
  brake_front: { read: (it) => it.brake_front },
  brake_rear: { read: (it) => it.brake_rear },
  lean: { read: (it) => it.lean, isCentered: true },
  lean_forward: { read: (it) => it.lean_forward, isCentered: true },
};

/** One thing that a person is asked to do. */
export type Step = { lever: Lever } | { button: string } | 'range';

const levers = (...names: Lever[]) => names.map((lever) => ({ lever }));
const buttons = (...names: string[]) => names.map((button) => ({ button }));

export const GUIDES = {
  wheel: [...levers('steer'), 'range', ...levers('throttle', 'brake', 'clutch'), ...buttons('shift_up', 'shift_down')],
  handlebar: [
    ...levers('steer', 'throttle', 'brake_front', 'brake_rear', 'clutch'),
    ...buttons('shift_up', 'shift_down'),
  ],
  shifter: buttons('gear_1', 'gear_2', 'gear_3', 'gear_4', 'gear_5', 'gear_6', 'reverse'),
} satisfies Record<string, Step[]>;

/** What had the same axis in the same direction loses it. Two pedals may share one from its middle. */
export function withTravel(mapping: Mapping, lever: Lever, travel?: Travel): Mapping {
  const changed = { ...mapping, [lever]: travel };
  for (const other of Object.keys(LEVERS) as Lever[]) {
    const old = mapping[other];
    if (other === lever || !old || !travel) continue;
    const isSame = old.device === travel.device && old.axis === travel.axis && old.button === travel.button;
    const arePedals = !LEVERS[other].isCentered && !LEVERS[lever].isCentered;
    if (isSame && !(arePedals && (old.full - old.rest) * (travel.full - travel.rest) < 0)) delete changed[other];
  }
  return changed;
}

/** What had the same button loses it. */
export function withButton(mapping: Mapping, name: string, button?: Button): Mapping {
  const isKept = ([other, old]: [string, Button | undefined]) =>
    other !== name && !(old?.device === button?.device && old?.button === button?.button);
  const kept = Object.entries(mapping.buttons).filter(isKept);
  return { ...mapping, buttons: Object.fromEntries(button ? [...kept, [name, button]] : kept) };
}

export function inverted(lever: Lever, travel: Travel): Travel {
  const { rest, full, opposite = Math.max(-1, Math.min(1, 2 * rest - full)) } = travel;
  return LEVERS[lever].isCentered
    ? { ...travel, full: opposite, opposite: full }
    : { ...travel, rest: full, full: rest };
}

export function buttonTitle(name: string): string {
  if (name.startsWith('gear_')) return fill(text.wheel.gear, { number: name.slice(5) });
  return lookUp(text.wheel.button_titles, name) ?? lookUp(text.page.controls.actions, name) ?? name;
}

/** Browsers add the maker's and the product's numbers to a device's name. */
export function shortName(device: string): string {
  return device.replace(/^[\da-f]{1,4}-[\da-f]{1,4}-|\s*\([^)]*Vendor: [^)]*\)/gi, '');
}

export function placeOf({ axis, button }: Partial<Travel>): string {
  const { pad } = text.page;
  return axis === undefined ? fill(pad.button, { number: button ?? 0 }) : fill(pad.axis, { number: axis });
}
