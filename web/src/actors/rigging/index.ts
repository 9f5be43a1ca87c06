// The overlay of what the physics knows: collision shapes, wheels, joints with their limits, and centers of mass.

import * as THREE from 'three';
import type { Outline } from '../../generated/types/Outline';
import type { OutlineJoint } from '../../generated/types/OutlineJoint';
import type { OutlineShape } from '../../generated/types/OutlineShape';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import { fill, text } from '../../text';
import type { SkinnedModel } from '../model';
import { point, vec } from '../model/shapes';
import { ink } from '../strokes';
import { Callouts } from './callouts';
import { arc, DARK, Pen, WHITE } from './pen';

/** The legend's are the same. */
const SHAPE = ink(0x45d9ff);
const WHEEL = ink(0xff8ae2);
const JOINT = ink(0xffc21f);

export class Rigging extends THREE.Group {
  private readonly pen = new Pen();
  private readonly callouts: Callouts;
  /** The first joint of each coordinate, which carries its name. */
  private readonly named: OutlineJoint[];
  private readonly mass: number;
  /** Of a joint's mark, m. */
  private readonly size: number;
  private readonly outline: Outline;

  constructor(private readonly model: SkinnedModel) {
    super();
    this.outline = model.outline;
    const { joints, masses } = model.outline.rigging;
    this.named = joints.filter((joint) => joints.find(({ name }) => name === joint.name) === joint);
    this.mass = masses.reduce((sum, [, , , mass]) => sum + mass, 0);
    this.size = 0.045 * model.bounds.getSize(vec(0, 0, 0)).length();
    const whole = fill(text.rigging.mass, { mass: Number(this.mass.toPrecision(3)) });
    this.callouts = new Callouts([...this.named.map(caption), ...(this.mass > 0 ? [whole] : [])]);
    this.add(this.pen, this.callouts);
  }

  /** Call after the model's own update. `eye` is as drawn, and `turn` is the camera's. */
  update(eye: THREE.Vector3, turn: THREE.Quaternion, hasNames: boolean): void {
    const { pen, outline } = this;
    pen.eye.copy(eye);
    pen.turn.copy(turn);
    for (const shape of outline.shapes) this.drawShape(shape);
    for (const wheel of outline.wheels) this.drawWheel(wheel);
    const masses = outline.rigging.masses.map((it, body) => ({
      at: this.place(body, point(it)),
      share: it[3] / this.mass,
    }));
    const center = masses.reduce((sum, { at, share }) => sum.addScaledVector(at, share), vec(0, 0, 0));
    this.callouts.visible = hasNames && this.mass > 0;
    if (this.callouts.visible) {
      const anchors = [...this.named.map(({ body, at }) => this.place(body, point(at))), center];
      const { min, max } = this.model.bounds;
      const corners = [min.x, max.x].flatMap((x) =>
        [min.y, max.y].map((y) => this.place(0, vec(x, y, (min.z + max.z) / 2))),
      );
      this.callouts.update(anchors, corners, pen);
    }
    for (const joint of outline.rigging.joints) this.drawJoint(joint);
    for (const { at, share } of masses) if (share > 0) this.drawMass(at, 0.004 + 0.006 * Math.sqrt(share));
    if (this.mass > 0) this.drawMass(center, 0.015);
    pen.flush();
  }

  release(): void {
    this.callouts.release();
  }

  /** Where a body's point of the design frame is drawn. */
  private place(body: number, at: THREE.Vector3): THREE.Vector3 {
    return at.clone().applyMatrix4(this.model.mesh.skeleton.bones[body].matrixWorld).add(this.model.mesh.position);
  }

  private aim(body: number, way: THREE.Vector3): THREE.Vector3 {
    return way.clone().applyQuaternion(this.model.poses.rotations[body]);
  }

  /** Its outline as seen from the eye. */
  private drawShape({ body, from, to, radius }: OutlineShape): void {
    const ends = [from, to].map((end) => this.place(body, point(end)));
    const middle = ends[0].clone().lerp(ends[1], 0.5);
    const normal = ends[0].clone().sub(this.pen.eye).cross(ends[1].clone().sub(this.pen.eye));
    const side =
      normal.lengthSq() > 1e-12
        ? normal
        : middle
            .clone()
            .sub(this.pen.eye)
            .cross(vec(0.01, 0, 1));
    side.setLength(radius);
    const rim = ends.flatMap((end, i) => {
      const out = end.clone().sub(this.pen.eye).cross(side).setLength(radius);
      return arc(end, side, out, i * Math.PI, (i + 1) * Math.PI);
    });
    rim.push(rim[0]);
    this.pen.fan(middle, rim, SHAPE, 0.08);
    this.pen.line(rim, SHAPE, 0.75, 0.9);
  }

  private drawWheel({ body, center, axis, radius, width }: OutlineWheel): void {
    const [u, v] = across(point(axis)).map((way) => this.aim(body, way).multiplyScalar(radius));
    const faces = [-0.5, 0.5].map((side) => this.place(body, point(center).addScaledVector(point(axis), side * width)));
    const rims = faces.map((face) => arc(face, u, v));
    this.pen.ribbon(rims[0], rims[1], WHEEL, [0.12, 0.12]);
    for (const rim of rims) this.pen.line(rim, WHEEL);
    this.pen.line([faces[0], rims[0][0], rims[1][0], faces[1]], WHEEL);
  }

  /** The axis; the travel, which stays with the parent; and a needle, which goes with the body. */
  private drawJoint({ body, is_hinge, at, axis, range }: OutlineJoint): void {
    const { pen, size } = this;
    const parent = this.outline.bodies[body].parent ?? 0;
    const [here, along] = [this.place(body, point(at)), this.aim(body, point(axis))];
    if (!is_hinge) {
      const ends = (range ?? [-size, size]).map((by) => this.place(parent, point(at).addScaledVector(point(axis), by)));
      pen.bold(ends, JOINT);
      const tick = along.cross(here.clone().sub(pen.eye)).setLength(0.3 * size);
      for (const end of range ? ends : []) pen.bold([end.clone().add(tick), end.clone().sub(tick)], JOINT);
    } else {
      if (range) {
        const [u, v] = across(point(axis)).map((way) => this.aim(parent, way).multiplyScalar(1.2 * size));
        const travel = arc(here, u, v, ...range);
        pen.fan(here, travel, JOINT, 0.4);
        pen.line([here, ...travel, here], JOINT, 0.8);
        pen.bold([here, here.clone().addScaledVector(this.aim(body, across(point(axis))[0]), 1.45 * size)], WHITE, 0.9);
      }
      pen.bold(
        [-0.8, 0.8].map((by) => here.clone().addScaledVector(along, by * size)),
        JOINT,
      );
    }
    pen.disc(here, 0.0062, DARK);
    pen.disc(here, 0.0046, JOINT);
  }

  private drawMass(at: THREE.Vector3, size: number): void {
    this.pen.disc(at, size + 0.0014, DARK);
    for (const from of [0, Math.PI]) this.pen.disc(at, size, WHITE, from, from + Math.PI / 2);
  }
}

/** Two directions across an axis, right-handed about it. The first is forward where it can be. */
function across(axis: THREE.Vector3): THREE.Vector3[] {
  const first = (Math.abs(axis.x) < 0.7 ? vec(1, 0, 0) : vec(0, 0, 1)).projectOnPlane(axis).normalize();
  return [first, axis.clone().cross(first)];
}

function caption({ name, is_hinge, range }: OutlineJoint): string {
  const ends = range?.map((end) => Math.round(is_hinge ? THREE.MathUtils.radToDeg(end) : 1000 * end)) ?? [0, 0];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  if (least === most) return name;
  const words = text.rigging[is_hinge ? 'hinge' : 'slide'];
  return fill(least === -most ? words.even : words.uneven, { name, least, most });
}
