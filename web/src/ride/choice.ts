import type { Setup } from '../generated/types/Setup';

export type Choice = 'scenario' | 'world' | 'vehicle';

/** The setup with one part replaced, less whatever was only meant for the old part. */
export function withChoice(setup: Setup, choice: Choice, name: string): Setup {
  const ofVehicle = (override: string) => override.startsWith('vehicle.');
  const set = setup.set ?? [];
  switch (choice) {
    case 'scenario':
      return { scenario: name };
    case 'world':
      return { world: name, vehicle: setup.vehicle, set: set.filter(ofVehicle) };
    case 'vehicle':
      return { ...setup, vehicle: name, set: set.filter((override) => !ofVehicle(override)) };
  }
}
