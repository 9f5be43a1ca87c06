// Builds all that an outline has into one geometry, with the bones that move it.

import * as THREE from 'three';
import { layoutOf } from '../../cockpit/layout';
import type { Hold } from '../../generated/types/Hold';
import type { Outline } from '../../generated/types/Outline';
import { Builder } from './builder';
import { addMirrorHousings, seated, steeringBones } from './cabin';
import { fitTo, seatingOf } from './fit';
import { bakeOcclusion } from './occlusion';
import { PLAIN_PAINTS, PLAIN_WHEELS } from './paints';
import { addGroups, type Workshop } from './parts';
import { addPerson, type Figure } from './person';
import { Poses } from './poses';
import { Posture } from './posture';
import { frameAlong, Rig } from './rig';
import { type Detail, point, vec } from './shapes';
import { addSkin } from './skin';
import { addWheel } from './wheel';

export interface Assembly {
  geometry: THREE.BufferGeometry;
  /** What is seen through, on the same bones. */
  glass?: THREE.BufferGeometry;
  /** In the design frame. */
  bounds: THREE.Box3;
  rig: Rig;
  poses: Poses;
  posture: Posture;
  figures: Figure[];
  /** The bones of the rider's belt. */
  belts: number[];
}

export function assemble(outline: Outline, detail: Detail): Assembly {
  const { look, bodies, wheels } = outline;
  const [rig, poses] = [new Rig(bodies.length), new Poses(outline)];
  // Someone who is thrown out brings their vehicle's look along, but none of its cockpit.
  const [seating, axis] = [seatingOf(outline), wheels.length > 0 ? look?.cockpit?.steering_wheel : null];
  const bodyNamed = (name: string) => bodies.findIndex((body) => body.name === name);
  const steering = axis && steeringBones(rig, poses, bodyNamed(axis.body), axis, seating);
  const steeringWheel = steering?.(null);
  const boneOf = (name: string, side = 1) => {
    if (steeringWheel && name === axis?.body) return steeringWheel;
    const wanted = side < 0 && look && Object.hasOwn(look.twins, name) ? look.twins[name] : name;
    return bodyNamed(wanted);
  };
  const paints = { ...PLAIN_PAINTS, ...look?.paints };
  const shop: Workshop = { builder: new Builder(), rig, detail, paints, wheels, boneOf };
  const holdBone = ({ body, turn_limit }: Hold, side: number) => {
    if (steering && body === axis?.body) return steering(turn_limit);
    const bone = boneOf(body, side);
    return turn_limit === null ? bone : rig.derive((out) => poses.limited(bone, turn_limit, rig.bones, out));
  };

  const { skins } = outline.rigging;
  for (const skin of skins) addSkin(shop.builder, skin);
  const bare = wheels.filter((wheel) => skins.every(({ body }) => body !== wheel.body));
  for (const wheel of bare) addWheel(shop, wheel, wheel.body, look?.wheels ?? PLAIN_WHEELS);
  const belts = look ? addGroups(shop, look, fitTo(outline), seating) : [];
  const layout = wheels.length > 0 && layoutOf(outline);
  if (layout) addMirrorHousings(shop, layout);
  if (!look && skins.every(({ body }) => body > 0)) addCollisionShapes(shop, outline);
  const posture = new Posture();
  // A thrown person's outline is named after the body that they were in the vehicle.
  const figures = Object.values(look?.person ?? {}).map((person) =>
    addPerson(
      shop,
      seated(person, seating),
      person.body === 'rider' || (outline.name === 'rider' && wheels.length === 0),
      holdBone,
      posture,
    ),
  );

  const geometry = shop.builder.build();
  const heads = figures.flatMap(({ heads }) => (heads ? [heads.bare] : []));
  bakeOcclusion(geometry, new Set([...wheels.map((wheel) => wheel.body), ...poses.axles, ...heads]), posture.bags);
  // A prop's bodies spin and tumble about their own middles.
  if (wheels.length === 0) centerPivots(geometry, poses.pivots);
  return {
    geometry,
    glass: shop.builder.glass?.build(),
    bounds: new THREE.Box3().setFromArray(geometry.attributes.position.array),
    rig,
    poses,
    posture,
    figures,
    belts,
  };
}

function centerPivots({ attributes: { position, skinIndex } }: THREE.BufferGeometry, pivots: THREE.Vector3[]): void {
  const boxes = pivots.map(() => new THREE.Box3());
  const at = vec(0, 0, 0);
  for (let i = 0; i < position.count; i++) boxes[skinIndex.getX(i)]?.expandByPoint(at.fromBufferAttribute(position, i));
  const whole = new THREE.Box3().setFromArray(position.array);
  for (const [i, box] of boxes.entries()) (box.isEmpty() ? whole : box).getCenter(pivots[i]);
}

/** Stands in for a look: what collides, with a strut from the middle of the vehicle to each wheel. */
function addCollisionShapes({ builder, rig, detail, paints }: Workshop, { shapes, wheels }: Outline): void {
  for (const { body, from, to, radius } of shapes) {
    const length = point(from).distanceTo(point(to));
    const capsule = new THREE.CapsuleGeometry(radius, length, 2 + 2 * detail, 8 + 6 * detail);
    const place = length > 0 ? frameAlong(point(from), point(to), vec(1, 0, 0)) : new THREE.Matrix4();
    capsule.rotateX(Math.PI / 2).translate(0, 0, length / 2);
    builder.add(capsule, body === 0 ? paints.hull : paints.limb, body, place.setPosition(point(from)));
  }
  for (const { body, center, radius } of wheels) {
    const inner = { bone: 0, at: vec(0.8 * center[0], 0, center[2] + 0.4 * radius) };
    const { bone, frame, length } = rig.span(inner, { bone: body, at: point(center) }, vec(1, 0, 0));
    const strut = new THREE.CylinderGeometry(0.1 * radius, 0.1 * radius, length, 8);
    builder.add(strut.rotateX(Math.PI / 2).translate(0, 0, length / 2), paints.steel, bone, frame);
  }
}
