// Where a foot is in its stride. Pedestrians and a person on foot share it.

import { MathUtils } from 'three';

const { lerp, smoothstep } = MathUtils;

/** Of an adult, from under the hip, m. */
export interface Footfall {
  ahead: number;
  lift: number;
}

/** 0 at a walk, and 1 at a run. */
export const haste = (speed: number) => smoothstep(Math.abs(speed), 1.9, 3.2);

/** `phase` counts strides from where this foot lands; `speed` is in m/s. */
export function footfall(phase: number, speed: number): Footfall {
  const [cycle, run] = [phase - Math.floor(phase), haste(speed)];
  const size = Math.min(1, Math.abs(speed) / 1.2) ** 0.7;
  const [planted, reach] = [lerp(0.55, 0.32, run), size * lerp(0.33, 0.38, run)];
  // The heel comes up before the toes leave the ground.
  const heel = 0.07 * size * smoothstep(cycle, 0.6 * planted, planted);
  if (cycle < planted) return { ahead: reach * (1 - (2 * cycle) / planted), lift: heel };
  const swing = (cycle - planted) / (1 - planted);
  const arc = size * lerp(0.07, 0.33, run) * Math.sin(Math.PI * swing ** 0.7);
  return { ahead: -reach * Math.cos(Math.PI * swing), lift: heel * (1 - swing) + arc };
}

/** How far the hips are below their standing height, m: lowest with the legs apart. */
export function sag(phase: number, speed: number): number {
  return Math.min(1, Math.abs(speed) / 1.2) * (0.032 + 0.022 * Math.cos(4 * Math.PI * phase));
}
