// Repeatable randomness, so that a tree looks the same every time it is built.

/** A number in [0, 1) that depends only on three integers. */
export function hash(x: number, y: number, seed: number): number {
  let h = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

/** Draws the next number between `low` (default 0) and `high` (default 1). */
export type Random = (low?: number, high?: number) => number;

/** A sequence of numbers that belongs to a place, m. */
export function randomAt(x: number, y: number): Random {
  const [i, j] = [Math.round(x * 16), Math.round(y * 16)];
  let count = 0;
  return (low = 0, high = 1) => low + (high - low) * hash(i, j, count++);
}
