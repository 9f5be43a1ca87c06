// Fits the view from a cockpit to a screen of any shape. Lengths are tangents of the angle from straight ahead.

import { MathUtils, Vector3 } from 'three';
import type { Layout } from './layout';

/** The road and the instruments need this much to each side. */
const ROAD = 0.34;
/** Half of the view's height: the least that holds the instruments and the inside mirror, and the most that reads well. */
const [LOWEST, TALLEST] = [0.48, 0.7];
/** Half of its width: what even an upright phone may have, and beyond which the edges are too stretched. */
const [NARROWEST, WIDEST] = [0.6, 1.45];
/** The view widens before it shifts by more than this share of its width, as long as it may. */
const SHIFT = 0.1;

export interface Framing {
  /** Vertical, degrees. */
  fov: number;
  /** How far straight ahead lies to the left of the screen's middle, as a share of the screen's width. */
  shift: number;
}

/** Widens `fov` and slides the view, like a shift lens, to take in as many mirrors as the screen has room for. */
export function framing({ eye, mirrors }: Layout, fov: number, aspect: number): Framing {
  const room = 2 * Math.max(TALLEST * aspect, NARROWEST);
  const edges = mirrors.map(({ at, frame, mirror }) => {
    const far = new Vector3(Math.sign(eye.y - at.y) * 0.62 * mirror.size[0], 0, 0).applyMatrix4(frame);
    return (eye.y - far.y) / Math.max(far.x - eye.x, 0.2);
  });
  // The inside mirror, which is nearest to the middle of the vehicle, comes first.
  const order = [...edges.keys()].sort((a, b) => rank(a) - rank(b));
  function rank(i: number) {
    return Math.abs(mirrors[i].at.y) < Math.abs(eye.y) ? 0 : Math.abs(edges[i]);
  }
  let [left, right] = [-ROAD, ROAD];
  for (const edge of order.map((i) => edges[i])) {
    if (Math.max(right, edge) - Math.min(left, edge) <= room)
      [left, right] = [Math.min(left, edge), Math.max(right, edge)];
  }
  const usual = Math.tan(MathUtils.degToRad(fov / 2)) * aspect;
  const reach = Math.max(right, -left) / (1 + 2 * SHIFT);
  const half = Math.max(Math.min(usual, WIDEST), LOWEST * aspect, (right - left) / 2, Math.min(reach, room / 2));
  const middle = MathUtils.clamp(0, right - half, left + half);
  return { fov: MathUtils.radToDeg(2 * Math.atan(half / aspect)), shift: middle / (2 * half) };
}
