// The bones that move a vehicle's one mesh. Each is a matrix from the design frame to where its part is drawn.

import * as THREE from 'three';

/** A point of the design frame, carried by a bone. */
export interface Anchor {
  bone: number;
  at: THREE.Vector3;
}

const [from, to, side] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
const [x, y, z] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];

/** The frame at `from` whose z axis points at `to` and is `stretch` long, with its x axis toward `side`. */
export function frameAlong(
  from: THREE.Vector3,
  to: THREE.Vector3,
  side: THREE.Vector3,
  stretch = 1,
  out?: THREE.Matrix4,
) {
  z.subVectors(to, from).normalize();
  y.crossVectors(z, side);
  if (y.lengthSq() < 1e-10) y.set(z.z, z.x, z.y).cross(z).addScalar(1e-4);
  x.crossVectors(y.normalize(), z);
  return (out ?? new THREE.Matrix4()).makeBasis(x, y, z.multiplyScalar(stretch)).setPosition(from);
}

/** A straight part between two anchors. */
export interface Span {
  bone: number;
  /** Design from local: the part runs from the local origin along z. */
  frame: THREE.Matrix4;
  length: number;
}

export class Rig {
  /** The first are the vehicle's bodies, in order; the rest follow from them. */
  readonly bones: THREE.Matrix4[];
  private readonly steps: (() => void)[] = [];

  constructor(bodies: number) {
    this.bones = Array.from({ length: bodies }, () => new THREE.Matrix4());
  }

  /** Call after setting the bodies' bones. */
  update(): void {
    for (const step of this.steps) step();
  }

  /** Adds a bone that `step` sets from the ones before it. */
  derive(step: (bone: THREE.Matrix4) => void): number {
    const bone = new THREE.Matrix4();
    this.steps.push(() => step(bone));
    return this.bones.push(bone) - 1;
  }

  /** A bone that moves as another does, so that its parts can be hidden by themselves. */
  copy(bone: number): number {
    return this.derive((out) => out.copy(this.bones[bone]));
  }

  /** Shrinks parts to nothing, until the next update. */
  hide(bones: readonly number[]): void {
    for (const bone of bones) this.bones[bone].makeScale(0, 0, 0);
  }

  /** A part that keeps its ends on two anchors, and its local x toward `facing`, which turns with the first. */
  span(start: Anchor, end: Anchor, facing: THREE.Vector3): Span {
    const frame = frameAlong(start.at, end.at, facing);
    const localFromDesign = frame.clone().invert();
    const length = Math.max(start.at.distanceTo(end.at), 1e-4);
    const across = new THREE.Vector3().setFromMatrixColumn(frame, 0);
    const bone = this.derive((bone) => {
      this.locate(start, from);
      this.locate(end, to);
      side.copy(across).transformDirection(this.bones[start.bone]);
      frameAlong(from, to, side, from.distanceTo(to) / length, bone).multiply(localFromDesign);
    });
    return { bone, frame, length };
  }

  /** A bone that hangs on an anchor, turned a `share` of the way from the anchor's attitude to that of bone `toward`. */
  leveled(anchor: Anchor, toward: number, share: number): number {
    const [turn, level] = [new THREE.Quaternion(), new THREE.Quaternion()];
    return this.derive((bone) => {
      turn.setFromRotationMatrix(this.bones[anchor.bone]).slerp(level.setFromRotationMatrix(this.bones[toward]), share);
      this.locate(anchor, from);
      bone.makeRotationFromQuaternion(turn).setPosition(from.sub(to.copy(anchor.at).applyQuaternion(turn)));
    });
  }

  /** The elbow or knee between two anchors, pointing toward `bend`. A limb that cannot reach grows. */
  joint(start: Anchor, end: Anchor, upper: number, lower: number, bend: THREE.Vector3): Anchor {
    const solve = () => {
      const distance = Math.max(to.sub(from).length(), 1e-4);
      const grown = Math.max(1, distance / (0.98 * (upper + lower)));
      const [a, b] = [upper * grown, lower * grown];
      const along = THREE.MathUtils.clamp((a * a - b * b + distance * distance) / (2 * distance), -a, a);
      side.projectOnPlane(to.normalize()).normalize();
      return from.addScaledVector(to, along).addScaledVector(side, Math.sqrt(a * a - along * along));
    };
    from.copy(start.at);
    to.copy(end.at);
    side.copy(bend);
    const at = solve().clone();
    const bone = this.derive((bone) => {
      this.locate(start, from);
      this.locate(end, to);
      side.copy(bend).transformDirection(this.bones[start.bone]);
      const now = solve();
      bone.copy(this.bones[start.bone]).setPosition(0, 0, 0);
      bone.setPosition(now.sub(to.copy(at).applyMatrix4(bone)));
    });
    return { bone, at };
  }

  private locate(anchor: Anchor, out: THREE.Vector3): void {
    out.copy(anchor.at).applyMatrix4(this.bones[anchor.bone]);
  }
}
