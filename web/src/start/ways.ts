// What the first page offers, and to whom.

import type { Setup } from '../generated/types/Setup';
import type { IconName } from '../hud/icons';
import { MOTORCYCLE, OPEN_WORLD, PROVING_GROUND } from '../ride/choice';
import type { ScreenName } from '../screens';
import type { MenuPage } from '../state';
import type { text } from '../text';
import type { GuideName } from './guides';
import engineer from './pictures/engineer.avif?url';
import instructor from './pictures/instructor.avif?url';
import moon from './pictures/moon.avif?url';
import motorcycle from './pictures/motorcycle.avif?url';
import researcher from './pictures/researcher.avif?url';
import rider from './pictures/rider.avif?url';
import town from './pictures/town.avif?url';

/** A ride, and what is open as it begins. */
export interface Outing {
  setup: Setup;
  menu?: MenuPage;
  panel?: boolean;
  lidar?: boolean;
}

type WayName = keyof typeof text.start.ways;

export type Way = { name: WayName; icon: IconName } & (
  | { outing: Outing }
  | { screen: ScreenName }
  | { guide: GuideName }
  | { asksForFiles: true }
);

export interface Door {
  name: keyof typeof text.start.doors;
  picture: string;
  ways: Way[];
}

export const VALLEY: Outing = { setup: { scenario: OPEN_WORLD } };
export const TEST_DRIVE: Outing = { setup: { scenario: PROVING_GROUND }, panel: true };

export const DOORS: Door[] = [
  {
    name: 'rider',
    picture: rider,
    ways: [
      { name: 'valley', icon: 'play', outing: VALLEY },
      { name: 'lessons', icon: 'star', outing: { ...VALLEY, menu: 'lessons' } },
      { name: 'race', icon: 'flag', outing: { setup: { scenario: 'race' } } },
    ],
  },
  {
    name: 'instructor',
    picture: instructor,
    ways: [
      { name: 'editor', icon: 'pencil', screen: 'editor' },
      { name: 'instructor', icon: 'roster', screen: 'instructor' },
      { name: 'together', icon: 'passenger', guide: 'together' },
    ],
  },
  {
    name: 'engineer',
    picture: engineer,
    ways: [
      { name: 'plots', icon: 'plot', outing: TEST_DRIVE },
      { name: 'tire', icon: 'file', asksForFiles: true },
      { name: 'tests', icon: 'cone', guide: 'tests' },
    ],
  },
  {
    name: 'researcher',
    picture: researcher,
    ways: [
      { name: 'lidar', icon: 'car', outing: { setup: { scenario: 'town' }, lidar: true } },
      { name: 'python', icon: 'prompt', guide: 'python' },
      { name: 'study', icon: 'chat', guide: 'study' },
    ],
  },
];

export const SHORTCUTS: { name: WayName; picture: string; outing: Outing }[] = [
  { name: 'motorcycle', picture: motorcycle, outing: { setup: MOTORCYCLE } },
  { name: 'town', picture: town, outing: { setup: { scenario: 'town' } } },
  { name: 'moon', picture: moon, outing: { setup: { scenario: 'moon' } } },
];
