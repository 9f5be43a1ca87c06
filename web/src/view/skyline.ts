// What the buildings around the eye hide: for each direction and range, how steeply their walls rise.

import type { Box3, Vector3 } from 'three';

/** Directions around the eye. A gap between walls that is narrower than one may pass for closed. */
const BINS = 1024;
/** Ranges, from the first in steps of √2, m. */
const [RINGS, FIRST] = [12, 7];
const FARTHEST = FIRST * 2 ** ((RINGS - 1) / 2);

/** For each: x and y of its left and its right end as seen from outside, its bottom and its top; from `origin`. */
export interface Walls {
  origin: Vector3;
  numbers: Float32Array;
}

/** Counterclockwise from east, 0 to `BINS`, by the way around a diamond, which takes no arc tangent. */
function binOf(x: number, y: number): number {
  const share = y / (Math.abs(x) + Math.abs(y));
  return (BINS / 4) * (x < 0 ? 2 - share : y < 0 ? 4 + share : share);
}

const WAYS = Float32Array.from({ length: 2 * BINS }, (_, index) => {
  const around = (4 * ((index >> 1) + 0.5)) / BINS;
  const [x, y] = [Math.abs(around - 2) - 1, around < 1 ? around : around < 3 ? 2 - around : around - 4];
  return (index & 1 ? y : x) / Math.hypot(x, y);
});

const ringOf = (range: number) => 2 * Math.log2(range / FIRST);

export class Skyline {
  /** Ring by ring: the steepest rise to the top of a wall that is no farther than the ring. */
  private readonly rises = new Float32Array(RINGS * BINS);
  private eye: readonly number[] = [0, 0, 0];
  private isEmpty = true;

  /** All is in world coordinates. */
  survey(eye: readonly number[], walls: Walls[]): void {
    const { rises } = this;
    [this.eye, this.isEmpty] = [eye, walls.length === 0];
    if (this.isEmpty) return;
    rises.fill(-Infinity);
    for (const { origin, numbers } of walls) {
      const [x, y, z] = [origin.x - eye[0], origin.y - eye[1], origin.z - eye[2]];
      for (let at = 0; at < numbers.length; at += 6) {
        // From a tunnel one looks past the bottom.
        if (numbers[at + 4] + z > 0) continue;
        this.raise(numbers[at] + x, numbers[at + 1] + y, numbers[at + 2] + x, numbers[at + 3] + y, numbers[at + 5] + z);
      }
    }
    for (let at = BINS; at < rises.length; at++) rises[at] = Math.max(rises[at], rises[at - BINS]);
  }

  hidesBox({ min, max }: Box3): boolean {
    return this.hides(min.x, min.y, max.x, max.y, max.z);
  }

  /** Whether nothing shows of what is above the ground within these bounds. */
  hides(west: number, south: number, east: number, north: number, top: number): boolean {
    if (this.isEmpty) return false;
    const { eye, rises } = this;
    const [x0, y0, x1, y1] = [west - eye[0], south - eye[1], east - eye[0], north - eye[1]];
    const [x, y] = [Math.max(x0, -x1, 0), Math.max(y0, -y1, 0)];
    const range = Math.sqrt(x * x + y * y);
    if (range < FIRST) return false;
    const rise = Math.max(top - eye[2], 0) / range;
    const ring = BINS * Math.min(Math.floor(ringOf(range)), RINGS - 1);
    // The corners at its right and its left edge.
    const first = binOf(y0 > 0 || (y1 >= 0 && x1 < 0) ? x1 : x0, x0 > 0 || (x1 >= 0 && y0 > 0) ? y0 : y1);
    const last = binOf(y1 < 0 || (y0 <= 0 && x1 < 0) ? x1 : x0, x1 < 0 || (x0 <= 0 && y0 > 0) ? y0 : y1);
    const end = Math.floor(last < first ? last + BINS : last) + 1;
    for (let bin = Math.floor(first) - 1; bin <= end; bin++) if (rises[ring + (bin & (BINS - 1))] <= rise) return false;
    return true;
  }

  /** From the eye. */
  private raise(leftX: number, leftY: number, rightX: number, rightY: number, top: number): void {
    const area = rightX * leftY - rightY * leftX;
    if (area <= 0 || top <= 0) return;
    const [first, last] = [binOf(rightX, rightY), binOf(leftX, leftY)];
    const end = (last < first ? last + BINS : last) - 0.5;
    for (let around = Math.ceil(first - 0.5); around <= end; around++) {
      const bin = around & (BINS - 1);
      const range = area / (WAYS[2 * bin] * (leftY - rightY) - WAYS[2 * bin + 1] * (leftX - rightX));
      if (!(range > 0 && range < FARTHEST)) continue;
      const at = BINS * Math.max(Math.ceil(ringOf(range)), 0) + bin;
      this.rises[at] = Math.max(this.rises[at], top / range);
    }
  }
}
