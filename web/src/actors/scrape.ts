// What a fallen two-wheeler raises as it slides: sparks on pavement, and dust elsewhere.

import * as THREE from 'three';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import { point, vec } from './model/shapes';
import { LONGEST_GAP, scatter } from './particles';
import { ink, mixInk } from './strokes';
import type { Traces } from './wake';

const { randFloat, smoothstep } = THREE.MathUtils;

const [WHITE_HOT, ORANGE] = [ink(0xfffbd0), ink(0xffa01e)];
/** From the center of mass of a machine on its side down to the ground, m. */
const FLANK = 0.22;

export class Scrape {
  private time = Number.NEGATIVE_INFINITY;

  constructor(private readonly traces: Traces) {}

  /** `time` is simulated, s. */
  update(vehicle: VehicleFrame, time: number): void {
    const elapsed = time - this.time;
    this.time = time;
    const { particles, density, grounds } = this.traces;
    const [velocity, ground] = [point(vehicle.velocity), grounds[vehicle.wheels[0].surface]];
    const amount = smoothstep(vehicle.impact, 0.02, 0.3) * smoothstep(velocity.length(), 1, 9);
    if (!ground || elapsed <= 0 || elapsed > LONGEST_GAP || vehicle.tilt < 0.9) return;
    const flank = point(vehicle.balance.center_of_mass).sub(vec(0, 0, FLANK));
    const isHard = ground.softness === 0;
    for (const cloud of isHard && !ground.isWet ? [true, false] : [true]) {
      const count = Math.floor((cloud ? 45 : 420) * amount * density * elapsed + Math.random());
      for (let i = 0; i < count; i++) {
        const age = elapsed * Math.random();
        particles.emit({
          born: time - age,
          life: cloud ? randFloat(0.7, 1.5) : randFloat(0.2, 0.55),
          from: scatter(cloud ? 0.8 : 0.3, 0, 0.05)
            .add(flank)
            .addScaledVector(velocity, -age),
          velocity: scatter(2.4, 0.3, 2.4).addScaledVector(velocity, cloud ? 0.6 : randFloat(0.55, 0.9)),
          radii: cloud ? [0.15, randFloat(0.4, 0.8)] : [randFloat(0.02, 0.036), 0.008],
          color: cloud ? ground.dust : mixInk(WHITE_HOT, ORANGE, Math.random()),
          alpha: cloud ? (isHard ? 0.16 : 0.6) : 1,
          cloud,
        });
      }
    }
  }
}
