// A road's painted lines as thin strips, which stay sharp from close by where the ground's color map cannot.

import type { Vector3 } from 'three';
import type { TrailLook } from '../../generated/types/TrailLook';
import { Model, rgb, v } from './model';
import type { Patch } from './patch';

// These continue the lines that the core paints on distant ground. Lengths are in meters.
const EDGE = { color: rgb(0xe4e4e0), width: 0.14, inset: 0.35 };
const CENTER = { color: rgb(0xf0c24a), width: 0.16, period: 9, from: 2.75, to: 6.25 };
const LIFT = 0.02;

/** The lines of the stretches that begin `here`, in world coordinates; null if there are none. */
export function markings(trails: TrailLook[], here: (point: number[]) => boolean, ground: () => Patch): Model | null {
  const model = new Model();
  for (const { points, width } of trails.filter((trail) => trail.markings)) {
    const leftAt = (i: number) => {
      const [before, after] = [points[Math.max(i - 1, 0)], points[Math.min(i + 1, points.length - 1)]];
      return v(before[1] - after[1], after[0] - before[0], 0).normalize();
    };
    let along = 0;
    for (let i = 0; i + 1 < points.length; i++) {
      const length = Math.hypot(points[i + 1][0] - points[i][0], points[i + 1][1] - points[i][1]);
      const phase = along % CENTER.period;
      along += length;
      if (!here(points[i])) continue;
      const at = (share: number, left: number): Vector3 => {
        const [start, end] = [i, i + 1].map((n) => v(...points[n]).addScaledVector(leftAt(n), left));
        const point = start.lerp(end, share);
        // The next square's ground is unknown here, so the center line's height stands in.
        const z = here(point.toArray()) ? ground().height(point.x, point.y) : point.z;
        return point.setZ(z + LIFT);
      };
      const strip = (from: number, to: number, left: number, line: typeof EDGE | typeof CENTER) => {
        const [near, far] = [left - line.width / 2, left + line.width / 2];
        if (to - from > 1e-3) model.face([at(from, near), at(to, near), at(to, far), at(from, far)], line.color);
      };
      for (const side of [-1, 1]) strip(0, 1, side * (width / 2 - EDGE.inset), EDGE);
      strip(Math.max((CENTER.from - phase) / length, 0), Math.min((CENTER.to - phase) / length, 1), 0, CENTER);
    }
  }
  return model.leaves.length > 0 ? model : null;
}
