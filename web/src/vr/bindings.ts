// What each control of a pair of tracked controllers does. The grips do nothing alone, since riders hold on to them.

import type { Action, MenuMove } from '../input/bindings';
import { text } from '../text';
import { preferences } from './preferences';

export type Control = Exclude<keyof typeof text.vr.controls, 'hands' | 'bars' | 'starter' | 'handbrake'>;

export const BINDINGS: Partial<Record<Action, Control>> = {
  forward: 'throttle',
  back: 'brake',
  left: 'left_left',
  right: 'left_right',
  shift_up: 'left_up',
  shift_down: 'left_down',
  faster: 'left_up',
  slower: 'left_down',
  lean_left: 'right_left',
  lean_right: 'right_right',
  lean_forward: 'right_up',
  lean_back: 'right_down',
  hang_left: 'right_left',
  hang_right: 'right_right',
  mast_left: 'right_left',
  mast_right: 'right_right',
  mast_up: 'right_up',
  mast_down: 'right_down',
  starter: 'right_up',
  handbrake: 'right_down',
  rewind: 'a',
  menu: 'b',
  camera: 'x',
  reset: 'y',
  retry: 'left_click',
};

/** In a cabin the right stick is the turn signal's stalk, and on four open wheels the left one works the axles. */
export const BY_SEAT: Record<string, Partial<Record<Action, Control>>> = {
  cabin: { signal_left: 'right_left', signal_right: 'right_right' },
  open: { four_wheel_drive: 'left_down' },
};

export const IN_PLAYBACK: Partial<Record<Action, Control>> = { menu: 'b', camera: 'x', pause: 'left_click' };

export const IN_MENUS: Record<MenuMove, Control> = {
  up: 'left_up',
  down: 'left_down',
  left: 'left_left',
  right: 'left_right',
  accept: 'a',
  close: 'b',
};

export function vrLabel(action: Action): string | undefined {
  const { steering } = preferences.value;
  if ((action === 'left' || action === 'right') && steering !== 'stick')
    return text.vr.controls[steering === 'held' ? 'hands' : 'bars'];
  const control = action === 'brake' || action === 'starter' || action === 'handbrake' ? action : BINDINGS[action];
  return control && text.vr.controls[control];
}
