// Where each body is between a frame's two poses.

import * as THREE from 'three';
import type { BodyPose } from '../../generated/types/BodyPose';
import type { Outline } from '../../generated/types/Outline';
import { point, vec } from './shapes';

/** The cosine of half of 50 degrees; so turns of up to 310 degrees each way are followed. */
const NEARLY_STRAIGHT = 0.906;
const ONE = vec(1, 1, 1);
const [before, after, lever] = [vec(0, 0, 0), vec(0, 0, 0), vec(0, 0, 0)];
const [turn, nextTurn, scratch] = [new THREE.Quaternion(), new THREE.Quaternion(), new THREE.Quaternion()];

/** A pose for each body, or one that they all share. */
export interface Posed {
  previous: BodyPose[];
  current: BodyPose[];
}

export class Poses {
  /** The first body's design origin, world, m. */
  readonly position = vec(0, 0, 0);
  /** World from design, for each body. */
  readonly rotations: THREE.Quaternion[];
  /** Each body's rotation within its parent, whose sign tells half a turn to the left from half a turn to the right. */
  private readonly turns: THREE.Quaternion[];
  /** What `angle` last gave for each body. */
  private readonly angles: number[] = [];
  private readonly parents: (number | null)[];
  /** The point of each body that moves in a straight line between poses. A wheel's design origin swings around its axle. */
  readonly pivots: THREE.Vector3[];
  /** A prop's bodies that are named `wheels...`. They spin on the first body, which therefore carries their pivots. */
  readonly axles: number[];
  /** While false, no body is taken to be more than half a turn around. This mends a miscount after a jump. */
  isSteered = false;

  constructor(outline: Outline) {
    this.parents = outline.bodies.map((body) => body.parent);
    this.axles = outline.bodies.flatMap(({ name }, i) =>
      outline.wheels.length === 0 && name.startsWith('wheels') ? [i] : [],
    );
    this.rotations = outline.bodies.map(() => new THREE.Quaternion());
    this.turns = outline.bodies.map(() => new THREE.Quaternion());
    this.pivots = outline.bodies.map((_, i) =>
      point(outline.wheels.find(({ body }) => body === i)?.center ?? [0, 0, 0]),
    );
  }

  /** Sets each body's bone: from the design frame to the world's axes about `position`. */
  blend({ previous, current }: Posed, share: number, bones: THREE.Matrix4[]): void {
    this.position.fromArray(previous[0].position).lerp(after.fromArray(current[0].position), share);
    for (const [i, parent] of this.parents.entries()) {
      // Blending within the parent keeps a wheel on its axle, however far it spins between the poses.
      within(previous, i, parent, turn);
      within(current, i, parent, nextTurn);
      follow(this.turns[i], turn.slerp(nextTurn, share));
      const rotation = this.rotations[i].copy(turn);
      if (parent !== null) rotation.premultiply(this.rotations[parent]);

      const [pivot, carrier] = [this.pivots[i], this.axles.includes(i) ? 0 : i];
      carry(poseOf(previous, carrier), pivot, before).lerp(carry(poseOf(current, carrier), pivot, after), share);
      bones[i].compose(before.sub(this.position).sub(lever.copy(pivot).applyQuaternion(rotation)), rotation, ONE);
    }
  }

  /** How far a body has turned about `axis` within its parent, rad, counting whole turns as long as it is watched. */
  angle(body: number, axis: THREE.Vector3): number {
    const { x, y, z, w } = this.turns[body];
    const angle = 2 * Math.atan2(Math.sign(lever.set(x, y, z).dot(axis)) * lever.length(), w);
    const before = this.isSteered ? (this.angles[body] ?? 0) : 0;
    this.angles[body] = angle - 2 * Math.PI * Math.round((angle - before) / (2 * Math.PI));
    return this.angles[body];
  }

  /** Sets `out` to what the body's bone would be if it turned within its parent by no more than `limit`, rad. */
  limited(body: number, limit: number, bones: THREE.Matrix4[], out: THREE.Matrix4): void {
    const parent = this.parents[body];
    const { x, y, z, w } = this.turns[body];
    const sine = Math.hypot(x, y, z);
    if (parent === null || sine < 1e-3) {
      out.copy(bones[body]);
      return;
    }
    // A turn by θ about an axis a through c shifts the origin by t, so c = (t + cot(θ/2) a × t) / 2.
    const axis = lever.set(x, y, z).divideScalar(sine);
    const shift = before.setFromMatrixPosition(out.copy(bones[parent]).invert().multiply(bones[body]));
    const center = after
      .crossVectors(axis, shift)
      .multiplyScalar(w / sine)
      .add(shift)
      .multiplyScalar(0.5);
    turn.setFromAxisAngle(axis, limit * Math.tanh((2 * Math.atan2(sine, w)) / limit));
    out.compose(shift.copy(center).applyQuaternion(turn).negate().add(center), turn, ONE).premultiply(bones[parent]);
  }
}

/** A pose cannot tell 200 degrees left from 160 right, so far from straight `turn` takes the sign that it had before. */
function follow(turn: THREE.Quaternion, next: THREE.Quaternion): void {
  const sign = (Math.abs(next.w) > NEARLY_STRAIGHT ? next.w : turn.dot(next)) < 0 ? -1 : 1;
  turn.set(sign * next.x, sign * next.y, sign * next.z, sign * next.w);
}

const poseOf = (poses: BodyPose[], body: number) => poses[body] ?? poses[0];

function within(poses: BodyPose[], body: number, parent: number | null, out: THREE.Quaternion): void {
  out.fromArray(poseOf(poses, body).rotation);
  if (parent !== null) out.premultiply(scratch.fromArray(poseOf(poses, parent).rotation).conjugate());
}

function carry(pose: BodyPose, at: THREE.Vector3, out: THREE.Vector3): THREE.Vector3 {
  return out.copy(at).applyQuaternion(scratch.fromArray(pose.rotation)).add(lever.fromArray(pose.position));
}
