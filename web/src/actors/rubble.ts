// The dust and splinters of a structure that comes down.

import * as THREE from 'three';
import type { SkinnedModel } from './model';
import { LONGEST_GAP, type Particles, scatter } from './particles';
import { ink } from './strokes';

const { randFloat, smoothstep } = THREE.MathUtils;

const DUST = ink(0xdcc9a8);
const SPLINTER = ink(0xe0bb80);
/** Clouds a second from one fast piece. */
const RATE = 5;

export class Rubble {
  private last: { middles: THREE.Vector3[]; time: number } | null = null;

  constructor(
    private readonly particles: Particles,
    private readonly density: number,
  ) {}

  /** Call after the model has been posed. Each piece sheds dust by how fast it has moved since the last call. */
  update(model: SkinnedModel, time: number): void {
    const { last } = this;
    if (last?.time === time) return;
    const middles = model.middles.map((middle) => middle.clone().add(model.poses.position));
    this.last = { middles, time };
    if (!last || time < last.time || time > last.time + LONGEST_GAP) return;
    const elapsed = time - last.time;
    for (const [i, from] of middles.entries()) {
      const velocity = from.clone().sub(last.middles[i]).divideScalar(elapsed);
      if (Math.random() >= RATE * this.density * elapsed * smoothstep(velocity.length(), 0.4, 2.5)) continue;
      velocity.clampLength(0, 8);
      this.particles.emit({
        born: time,
        life: randFloat(1.6, 3),
        from: scatter(0.8, -0.3, 0.1).add(from),
        velocity: scatter(3.5, 0, 1).addScaledVector(velocity, 0.3),
        radii: [0.3, randFloat(0.45, 0.85)],
        color: DUST,
        alpha: 0.6 / this.density ** 0.3,
        cloud: true,
      });
      this.particles.emit({
        born: time,
        life: randFloat(0.5, 0.8),
        from,
        velocity: scatter(4, 1, 3.5).addScaledVector(velocity, 0.6),
        radii: [randFloat(0.02, 0.045), 0.02],
        color: SPLINTER,
        alpha: 1,
        cloud: false,
      });
    }
  }
}
