// Stretches a look onto a vehicle whose wheels are not where the look expects them.

import * as THREE from 'three';
import type { Outline } from '../../generated/types/Outline';

/** Moves a point of the design frame, in place. */
export type Fit = (p: THREE.Vector3) => THREE.Vector3;

export const UNCHANGED: Fit = (p) => p;

/** 0 up to `from`, 1 from `to` on. */
const ramp = (value: number, from: number, to: number) => THREE.MathUtils.clamp((value - from) / (to - from), 0, 1);

/** The middle, where people sit, stays as it is; each corner moves with its wheel. */
export function fitTo({ look, wheels }: Outline): Fit {
  if (!look?.drawn_for || wheels.length === 0) return UNCHANGED;
  const { wheelbase, track, hub_height } = look.drawn_for;
  const hubs = wheels.map((wheel) => wheel.center).sort((a, b) => a[0] - b[0]);
  return (p) => {
    const [x, y, z] = hubs[p.x < 0 ? 0 : hubs.length - 1];
    const endward = ramp(Math.abs(p.x), 0.22 * wheelbase, 0.38 * wheelbase);
    p.x += (x - (Math.sign(p.x) * wheelbase) / 2) * endward;
    p.y += Math.sign(p.y) * (Math.abs(y) - track / 2) * ramp(Math.abs(p.y), 0.25 * track, 0.38 * track);
    p.z += (z - hub_height) * endward * (1 - ramp(p.z, 1.4 * hub_height, 5 * hub_height));
    return p;
  };
}
