// Paints and wheels for what a look leaves unsaid.

import type { Look } from '../../generated/types/Look';
import type { WheelStyle } from '../../generated/types/WheelStyle';

export const plainPaint = (color: string, gloss: number) => ({
  color,
  gloss,
  glow: 0,
  foil: false,
  brake_light: false,
  clear: 0,
});

export const PLAIN_PAINTS: Look['paints'] = {
  hull: plainPaint('#ffb514', 0.7),
  limb: plainPaint('#1593b5', 0.3),
  rubber: plainPaint('#38373a', 0.1),
  steel: plainPaint('#3b404a', 0.5),
  alloy: plainPaint('#d3d7dc', 0.8),
};
export const PLAIN_WHEELS: WheelStyle = {
  tread: 'road',
  spokes: 5,
  cover: null,
  wire: false,
  tire: 'rubber',
  rim: 'alloy',
  barrel: 'steel',
  cap: 'hull',
};
