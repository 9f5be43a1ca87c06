// What a rider on two wheels does besides leaning: tucks in, hangs a knee out, puts a foot down, and swells with the airbag.

import * as THREE from 'three';
import type { VehicleFrame } from '../../generated/types/VehicleFrame';
import type { Rig } from './rig';
import { point, vec } from './shapes';
import { Stride } from './stride';

const { clamp, smoothstep } = THREE.MathUtils;

/** Time constants, s. */
const LAG = { body: 0.25, foot: 0.07, airbag: 0.025 };
/** The rider tucks in between these speeds, m/s, and hangs a knee out between these leans, rad. */
const TUCK_SPEEDS = [22, 45] as const;
const KNEE_LEANS = [0.2, 0.7] as const;
const UP = vec(0, 0, 1);

interface Foot {
  /** 0 on its peg, 1 on the ground. */
  down: number;
  /** Where it last stood, from the first body's design origin, in the world's axes, m. */
  at: THREE.Vector3;
}

export class Posture {
  /** Each 0 to 1. */
  tuck = 0;
  airbag = 0;
  /** 1 for the left knee, -1 for the right. */
  knee = 0;
  readonly stride = new Stride();
  /** The bones of airbags. */
  readonly bags = new Set<number>();
  /** Left and right. */
  private readonly feet: Foot[] = [0, 1].map(() => ({ down: 0, at: vec(0, 0, 0) }));
  private time = Number.NEGATIVE_INFINITY;

  /** `time` is simulated, s. Seen `fromSeat`, the head must stay where the camera is. */
  follow(vehicle: VehicleFrame, time: number, fromSeat: boolean): void {
    const elapsed = Math.abs(time - this.time);
    this.time = time;
    const toward = (value: number, goal: number, lag: number) => goal + (value - goal) * Math.exp(-elapsed / lag);
    const { controls, speed, lean, dash } = vehicle;
    const wanted = smoothstep(speed, ...TUCK_SPEEDS) * (1 - Math.min(1, 4 * controls.brake_front));
    this.tuck = fromSeat ? 0 : toward(this.tuck, clamp(wanted + controls.lean_forward, -0.4, 1), LAG.body);
    this.knee = toward(this.knee, Math.sign(lean) * smoothstep(Math.abs(lean), ...KNEE_LEANS), LAG.body);
    this.airbag = toward(this.airbag, Number(dash.airbag), LAG.airbag);

    const [{ position, rotation }] = vehicle.current;
    const left = vec(0, 1, 0).applyQuaternion(new THREE.Quaternion().fromArray(rotation));
    const soles = vehicle.feet.map((sole) => point(sole).sub(point(position)));
    for (const [i, foot] of this.feet.entries()) {
      const sole = soles.find((sole) => sole.dot(left) > 0 === (i === 0));
      if (sole) foot.at.copy(sole);
      foot.down = toward(foot.down, Number(Boolean(sole)), LAG.foot);
    }
  }

  /** A bone that follows `body`, and folds forward about the `hips` by up to `reach`, rad. */
  trunk(rig: Rig, body: number, hips: THREE.Vector3, reach: number): number {
    const [fold, moved] = [new THREE.Matrix4(), vec(0, 0, 0)];
    return rig.derive((out) => {
      fold.makeRotationY(this.tuck * reach);
      fold.setPosition(moved.copy(hips).applyMatrix4(fold).negate().add(hips));
      out.multiplyMatrices(rig.bones[body], fold);
    });
  }

  /** A bone that carries a `sole` from its hold on the bone `peg` to the ground. `side` is 1 for the left. */
  foot(rig: Rig, peg: number, sole: THREE.Vector3, side: number): number {
    const foot = this.feet[side > 0 ? 0 : 1];
    const [turn, flat, at, lever] = [new THREE.Quaternion(), new THREE.Quaternion(), vec(0, 0, 0), vec(0, 0, 0)];
    return rig.derive((out) => {
      out.copy(rig.bones[peg]);
      if (foot.down < 0.01) return;
      lever.setFromMatrixColumn(out, 0);
      flat.setFromAxisAngle(UP, Math.atan2(lever.y, lever.x) + 0.25 * side);
      turn.setFromRotationMatrix(out).slerp(flat, foot.down);
      at.copy(sole).applyMatrix4(out).lerp(foot.at, foot.down);
      out.makeRotationFromQuaternion(turn).setPosition(at.sub(lever.copy(sole).applyQuaternion(turn)));
    });
  }

  /** The way that a knee points, kept up from its usual `bend`. */
  kneeBend(rig: Rig, bend: THREE.Vector3, side: number): THREE.Vector3 {
    const [now, out] = [bend.clone(), vec(0.25, side, 0.1).setLength(bend.length())];
    rig.derive(() => now.copy(bend).lerp(out, 0.7 * Math.max(0, side * this.knee)));
    return now;
  }

  /** A bone that follows the `trunk`, and swells what it carries from nothing at `center`. */
  bag(rig: Rig, trunk: number, center: THREE.Vector3): number {
    const [swell, shift] = [new THREE.Matrix4(), vec(0, 0, 0)];
    const bone = rig.derive((out) => {
      const size = this.airbag < 0.02 ? 0 : 0.55 + 0.45 * this.airbag;
      swell.makeScale(size, size, size).setPosition(shift.copy(center).multiplyScalar(1 - size));
      out.multiplyMatrices(rig.bones[trunk], swell);
    });
    this.bags.add(bone);
    return bone;
  }
}
