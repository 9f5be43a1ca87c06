// Lines and discs that face the eye, and keep their width on the screen.

import * as THREE from 'three';
import { vec } from '../model/shapes';
import { type Ink, ink, Strokes } from '../strokes';

export const DARK = ink(0x18202c);
export const WHITE = ink(0xffffff);
/** Half the width of a plain line, as seen from the eye, rad. */
const HAIR = 0.0013;

/** Points around `center` from one angle to another, counted from `u` toward `v`, which set the radius. */
export function arc(center: THREE.Vector3, u: THREE.Vector3, v: THREE.Vector3, from = 0, to = 2 * Math.PI) {
  const steps = Math.ceil(Math.min(Math.abs(to - from), 7) / 0.22) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = from + ((to - from) * step) / steps;
    return center.clone().addScaledVector(u, Math.cos(angle)).addScaledVector(v, Math.sin(angle));
  });
}

export class Pen extends Strokes {
  /** As drawn. */
  readonly eye = vec(0, 0, 0);
  /** World from camera. */
  readonly turn = new THREE.Quaternion();

  constructor() {
    super(16_000, 6, 0.02, 0.85);
  }

  line(points: THREE.Vector3[], color: Ink, weight = 1, alpha = 1): void {
    const sides = points.map((at, i) => {
      const [along, sight] = [(points[i + 1] ?? at).clone().sub(points[i - 1] ?? at), at.clone().sub(this.eye)];
      return along.cross(sight).setLength(weight * HAIR * sight.length());
    });
    const edge = (sign: number) => points.map((at, i) => at.clone().addScaledVector(sides[i], sign));
    this.ribbon(edge(1), edge(-1), color, [alpha, alpha]);
  }

  /** With a dark rim, so that it shows on any ground. */
  bold(points: THREE.Vector3[], color: Ink, weight = 1.4): void {
    this.line(points, DARK, weight + 1, 0.7);
    this.line(points, color, weight);
  }

  fan(center: THREE.Vector3, rim: THREE.Vector3[], color: Ink, alpha = 1): void {
    this.ribbon(Array(rim.length).fill(center), rim, color, [alpha, alpha]);
  }

  /** A sector of a disc whose radius is `size` rad. */
  disc(center: THREE.Vector3, size: number, color: Ink, from = 0, to = 2 * Math.PI): void {
    const radius = size * center.distanceTo(this.eye);
    const [u, v] = [vec(radius, 0, 0), vec(0, radius, 0)].map((way) => way.applyQuaternion(this.turn));
    this.fan(center, arc(center, u, v, from, to), color);
  }
}
