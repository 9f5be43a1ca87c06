// What the page is showing.

import type { Scene } from './generated/types/Scene';
import type { Host, MapStep, Plan } from './host/host';
import type { Problem } from './problem';
import type { ScreenName } from './screens';

export type MenuPage =
  'lessons' | 'ride' | 'roads' | 'setup' | 'weather' | 'riders' | 'settings' | 'controls' | 'rig' | 'vr';

export interface Loading {
  step: 'download' | 'read' | 'world';
  /** Of the whole load, 0 to 1. */
  share: number;
  /** What is being done to a map. */
  doing?: MapStep;
}

export interface State {
  host?: Host;
  /** The host's present one. */
  scene?: Scene;
  loading?: Loading;
  problem?: Problem;
  menu?: MenuPage;
  screen?: ScreenName;
  /** That of the hub whose lobby shows. */
  lobby?: Plan;
  /** Time stands still with no menu in the way, so that one can look around. */
  frozen?: boolean;
  /** Time stands still behind a study's page. */
  held?: boolean;
  /** The engineer's panel is open. */
  panel?: boolean;
  /** A channel is being chosen for a plot. Time stands still, since letters go to its search. */
  picking?: boolean;
  /** Files are being dragged over the page. */
  hovering?: boolean;
}
