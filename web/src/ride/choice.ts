import type { Setup } from '../generated/types/Setup';

/** The two scenarios that have buttons of their own in the menu. */
export const OPEN_WORLD = 'explore';
export const PROVING_GROUND = 'proving-ground';
/** So has this ride, for which the assists are on. */
export const MOTORCYCLE = {
  scenario: PROVING_GROUND,
  vehicle: 'motorcycle',
  set: ['abs', 'traction', 'airbag'].map((assist) => `vehicle.assist.${assist}=true`),
} satisfies Setup;

export type Choice = 'scenario' | 'world' | 'vehicle' | 'text';

/** The setup with one part replaced, less whatever was only meant for the old part. */
export function withChoice(setup: Setup, choice: Choice, name: string): Setup {
  const ofVehicle = (override: string) => override.startsWith('vehicle.');
  const set = setup.set ?? [];
  switch (choice) {
    case 'scenario':
      return { scenario: name, text: setup.text };
    case 'world':
      return { world: name, vehicle: setup.vehicle, text: setup.text, set: set.filter(ofVehicle) };
    case 'vehicle':
      return { ...setup, vehicle: name, set: set.filter((override) => !ofVehicle(override)) };
    case 'text':
      return { ...setup, text: name };
  }
}
