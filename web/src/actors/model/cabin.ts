// The parts of a cockpit that belong to the vehicle's model: the mirrors' housings, and what follows the driver's seat.

import * as THREE from 'three';
import { glassOutline, type Layout } from '../../cockpit/layout';
import type { Person } from '../../generated/types/Person';
import type { SteeringAxis } from '../../generated/types/SteeringAxis';
import type { Seating } from './fit';
import type { Workshop } from './parts';
import type { Poses } from './poses';
import type { Rig } from './rig';
import { bands, loft, vec } from './shapes';

/** The width of the rim around a mirror's glass, m. */
const RIM = 0.007;

export function addMirrorHousings({ builder, paints, detail }: Workshop, { mirrors }: Layout): void {
  for (const { mirror, frame } of mirrors) {
    const depth = 0.5 * Math.min(...mirror.size);
    const ring = (margin: number, z: number) => glassOutline(mirror, margin, z);
    const back = [
      ring(RIM, -0.01),
      ring(1.3 * RIM, -0.4 * depth),
      ring(-0.1 * depth, -0.85 * depth),
      ring(-0.5 * depth, -depth),
    ];
    builder.add(loft([ring(RIM, -0.002), ring(RIM, -0.012)], 0, detail), paints[mirror.rim], 0, frame);
    builder.add(bands(back, [])[0], paints[mirror.paint], 0, frame);
  }
}

/** A person is the same on both sides, so one whose seat is mirrored is only moved. */
export function seated(person: Person, { side, shift }: Seating): Person {
  const by = shift.clone().add(vec(0, (side - 1) * person.hips[1], 0));
  const moved = ([x, y, z]: number[]): [number, number, number] => [x + by.x, y + by.y, z + by.z];
  return {
    ...person,
    hips: moved(person.hips),
    shoulders: moved(person.shoulders),
    head: moved(person.head),
    hands: { ...person.hands, at: moved(person.hands.at) },
    feet: { ...person.feet, at: moved(person.feet.at) },
  };
}

/** Makes bones that turn about the look's own steering axis as far as `body` does about the vehicle's, or up to a limit. */
export function steeringBones(rig: Rig, poses: Poses, body: number, axis: SteeringAxis, { side, shift }: Seating) {
  const [from, to] = [axis.from, axis.to].map(([x, y, z]) => vec(x, side * y, z).add(shift));
  const along = to.sub(from).normalize();
  const back = new THREE.Matrix4().makeTranslation(from.clone().negate());
  return (limit: number | null) =>
    rig.derive((out) => {
      const angle = poses.angle(body, along);
      out.makeRotationAxis(along, limit === null ? angle : limit * Math.tanh(angle / limit));
      out.setPosition(from).multiply(back).premultiply(rig.bones[0]);
    });
}
