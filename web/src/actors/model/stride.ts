// The limbs of someone who walks, and the feet of someone who pedals. Both are only drawn.

import * as THREE from 'three';
import type { VehicleFrame } from '../../generated/types/VehicleFrame';
import { footfall, haste, sag } from '../../traffic/gait';
import type { Rig } from './rig';
import { vec } from './shapes';

/** The way of one turn of the pedals, m: at a start, and what each m/s adds as the rider shifts up. */
const GEARING = [2.4, 0.42];

export class Stride {
  /** In strides, or turns of the pedals. */
  private phase = 0;
  /** Forward, m/s. */
  private speed = 0;
  private time?: number;

  /** `time` is simulated, s. */
  follow({ speed, controls, tilt, wheels }: VehicleFrame, time: number): void {
    const elapsed = THREE.MathUtils.clamp(time - (this.time ?? time), -0.25, 0.25);
    [this.time, this.speed] = [time, tilt < 0.7 ? speed : 0];
    // As many steps as are heard. A freewheel lets the pedals rest.
    const walking = 0.8 * Math.sqrt(Math.abs(this.speed)) * Math.sign(speed);
    const pedaling = controls.throttle > 0.05 && speed > 0 ? speed / (GEARING[0] + GEARING[1] * speed) : 0;
    this.phase += elapsed * (wheels.length === 0 ? walking : pedaling);
  }

  /** Each of these gives a bone that follows `body`, moved by what they do. `side` is 1 for the left. */
  hips(rig: Rig, body: number): number {
    return shifted(rig, body, () => [0, -sag(this.phase, this.speed)]);
  }

  foot(rig: Rig, body: number, side: number): number {
    return shifted(rig, body, () => {
      const { ahead, lift } = footfall(this.phase + (side > 0 ? 0 : 0.5), this.speed);
      return [ahead, lift];
    });
  }

  hand(rig: Rig, body: number, side: number): number {
    return shifted(rig, body, () => {
      const [{ ahead }, run] = [footfall(this.phase + (side > 0 ? 0.5 : 0), this.speed), haste(this.speed)];
      return [0.6 * ahead + 0.1 * run, 0.5 * ahead * ahead + run * (0.3 + 0.25 * ahead)];
    });
  }

  pedal(rig: Rig, body: number, side: number, crank: number): number {
    const angle = () => -2 * Math.PI * this.phase;
    return shifted(rig, body, () => [side * crank * Math.cos(angle()), side * crank * Math.sin(angle())]);
  }

  /** A bone that turns with the pedals about the axle through `at`. */
  crank(rig: Rig, body: number, at: THREE.Vector3): number {
    const [turn, moved] = [new THREE.Matrix4(), vec(0, 0, 0)];
    return rig.derive((out) => {
      turn.makeRotationY(2 * Math.PI * this.phase);
      out.multiplyMatrices(rig.bones[body], turn.setPosition(moved.copy(at).applyMatrix4(turn).negate().add(at)));
    });
  }
}

/** `by` gives how far forward and up, m. */
function shifted(rig: Rig, body: number, by: () => [number, number]): number {
  const shift = new THREE.Matrix4();
  return rig.derive((out) => {
    const [x, z] = by();
    out.multiplyMatrices(rig.bones[body], shift.makeTranslation(x, 0, z));
  });
}
