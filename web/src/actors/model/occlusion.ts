// Bakes into each vertex how much of its surroundings is open, which gives crevices their depth at no cost per frame.

import * as THREE from 'three';
import { vec } from './shapes';

/** Cells along the vehicle's longest side. */
const CELLS = 72;
/** How far a ray looks, in cells. */
const REACH = 11;
const RAYS = Array.from({ length: 28 }, (_, i) => {
  const z = 1 - (2 * i + 1) / 28;
  const [radius, angle] = [Math.sqrt(1 - z * z), i * Math.PI * (3 - Math.sqrt(5))];
  return vec(radius * Math.cos(angle), radius * Math.sin(angle), z);
});

/**
 * Writes `finish.z` where it is still 1. Vertices on `spinning` bones shade others, but would carry their own shade around
 * with them. What is on `absent` bones is seldom there, and shades nothing.
 */
export function bakeOcclusion(geometry: THREE.BufferGeometry, spinning: Set<number>, absent: Set<number>): void {
  const { position, normal, finish, skinIndex } = geometry.attributes;
  const bounds = new THREE.Box3().setFromArray(position.array);
  const cell = Math.max(...bounds.getSize(vec(0, 0, 0))) / CELLS;
  const side = CELLS + 2 * (REACH + 4);
  const corner = bounds.min.subScalar((REACH + 4) * cell);
  const inCells = (i: number, out: THREE.Vector3) =>
    out.fromBufferAttribute(position, i).sub(corner).divideScalar(cell);
  const cellAt = (x: number, y: number, z: number) => ((z | 0) * side + (y | 0)) * side + (x | 0);
  const solid = new Uint8Array(side ** 3);
  const [a, b, c] = [vec(0, 0, 0), vec(0, 0, 0), vec(0, 0, 0)];

  const corners = geometry.index?.array ?? [];
  for (let i = 0; i < corners.length; i += 3) {
    if (absent.has(skinIndex.getX(corners[i]))) continue;
    inCells(corners[i], a);
    const along =
      Math.ceil(
        1.5 *
          inCells(corners[i + 1], b)
            .sub(a)
            .length(),
      ) || 1;
    const across =
      Math.ceil(
        1.5 *
          inCells(corners[i + 2], c)
            .sub(a)
            .length(),
      ) || 1;
    for (let u = 0; u <= 1; u += 1 / along) {
      for (let v = 0; u + v <= 1; v += 1 / across) {
        solid[cellAt(a.x + u * b.x + v * c.x, a.y + u * b.y + v * c.y, a.z + u * b.z + v * c.z)] = 1;
      }
    }
  }

  for (let i = 0; i < position.count; i++) {
    if (finish.getZ(i) < 1 || spinning.has(skinIndex.getX(i))) continue;
    inCells(i, a).addScaledVector(b.fromBufferAttribute(normal, i), 1.3);
    let [open, all] = [0, 0];
    for (const ray of RAYS) {
      const weight = ray.dot(b);
      if (weight <= 0.1) continue;
      let step = 1;
      while (step <= REACH && !solid[cellAt(a.x + step * ray.x, a.y + step * ray.y, a.z + step * ray.z)]) step++;
      open += weight * (step > REACH ? 1 : (0.6 * step) / REACH);
      all += weight;
    }
    if (all > 0) finish.setZ(i, open / all);
  }
}
