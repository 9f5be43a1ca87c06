// A hipped roof over any outline: its edges move inward as they rise, as in a straight skeleton. Where two edges that
// are not neighbors would meet, the roof ends in a flat top.

import { ShapeUtils, Vector3 } from 'three';

/** Outlines with more corners than this get flat roofs, since the work grows with their cube. */
const MOST_CORNERS = 120;
const TINY = 1e-4;

/** Unit and level, to the left of an edge. Rings keep the building on their left. */
export const inwardOf = (from: Vector3, to: Vector3) => new Vector3(from.y - to.y, to.x - from.x, 0).normalize();

/** How each corner moves while the edges move inward by a meter. Null at a spike. */
function miters(ring: Vector3[]): (Vector3 | null)[] {
  return ring.map((corner, i) => {
    const [before, after] = [inwardOf(ring.at(i - 1) ?? corner, corner), inwardOf(corner, ring[(i + 1) % ring.length])];
    const spread = 1 + before.dot(after);
    return spread < 0.02 ? null : before.add(after).divideScalar(spread);
  });
}

/** A ring with its edges moved inward by a little, m, and raised to `z`. */
export function inset(ring: Vector3[], by: number, z: number): Vector3[] {
  return miters(ring).map((miter, i) =>
    ring[i]
      .clone()
      .addScaledVector(miter?.clampLength(0, 2.5) ?? new Vector3(), by)
      .setZ(z),
  );
}

export interface Roof {
  /** Each from its lower edge, counterclockwise from outside. */
  slopes: Vector3[][];
  /** The rings around what is left flat. */
  top: Vector3[][];
}

/** Rises by `pitch` per meter, for at most `run` meters inward. */
export function hipped(eaves: Vector3[][], run: number, pitch: number): Roof {
  let top = eaves;
  const slopes: Vector3[][] = [];
  for (let left = run; left > TINY && top.flat().length <= MOST_CORNERS; ) {
    const moves = top.map(miters);
    if (top.some((ring) => ring.length < 3) || moves.flat().includes(null)) break;
    const [step, isLast] = nextEvent(top, moves as Vector3[][], left);
    const raised = top.map((ring, r) =>
      ring.map((corner, i) =>
        corner
          .clone()
          .addScaledVector(moves[r][i] as Vector3, step)
          .setZ(corner.z + pitch * step),
      ),
    );
    for (const [r, ring] of top.entries()) {
      for (const i of step > TINY ? ring.keys() : []) {
        const next = (i + 1) % ring.length;
        slopes.push([ring[i], ring[next], raised[r][next], raised[r][i]]);
      }
    }
    const before = top.flat().length;
    top = raised.map((ring) => ring.filter((corner, i) => corner.distanceTo(ring[(i + 1) % ring.length]) > 100 * TINY));
    left = isLast || top.flat().length === before ? 0 : left - step;
  }
  const flat = top.reduce(
    (sum, ring) => sum + ShapeUtils.area(ring.map((corner) => corner.clone().sub(eaves[0][0]))),
    0,
  );
  return { slopes, top: flat < 0.01 ? [] : top.filter((ring) => ring.length > 2) };
}

/** How far the edges can move until one vanishes, or until a corner runs into one, which is the last event. */
function nextEvent(rings: Vector3[][], moves: Vector3[][], most: number): [number, boolean] {
  let [vanishes, meets] = [most, most];
  const [corners, velocities] = [rings.flat(), moves.flat()];
  for (const [r, ring] of rings.entries()) {
    for (const [i, from] of ring.entries()) {
      const next = (i + 1) % ring.length;
      const [way, inward] = [ring[next].clone().sub(from), inwardOf(from, ring[next])];
      const length = way.length();
      const [startMoves, endMoves] = [moves[r][i].dot(way.normalize()), moves[r][next].dot(way)];
      if (startMoves - endMoves > TINY) vanishes = Math.min(vanishes, length / (startMoves - endMoves));
      for (const [n, corner] of corners.entries()) {
        const [x, y] = [corner.x - from.x, corner.y - from.y];
        const [apart, closing] = [x * inward.x + y * inward.y, 1 - velocities[n].dot(inward)];
        if (apart < TINY || closing < TINY || apart > meets * closing) continue;
        const when = apart / closing;
        const along = x * way.x + y * way.y + when * velocities[n].dot(way);
        // Its own ring's corners reach its ends as edges vanish, but another ring's do so only by running into it.
        const margin = ring.includes(corner) ? 0.01 : -0.01;
        if (along > when * startMoves + margin && along < length + when * endMoves - margin) meets = when;
      }
    }
  }
  return [Math.min(vanishes, meets), meets < vanishes + TINY];
}
