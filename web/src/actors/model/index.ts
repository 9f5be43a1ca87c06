// A vehicle and its occupants as one skinned mesh, built from its outline.

import * as THREE from 'three';
import type { Hold } from '../../generated/types/Hold';
import type { Look } from '../../generated/types/Look';
import type { Outline } from '../../generated/types/Outline';
import type { VehicleFrame } from '../../generated/types/VehicleFrame';
import type { WheelStyle } from '../../generated/types/WheelStyle';
import { Builder } from './builder';
import { fitTo } from './fit';
import { VehicleMaterial } from './material';
import { bakeOcclusion } from './occlusion';
import { addGroups, type Workshop } from './parts';
import { addPerson, type Viewer } from './person';
import { Poses } from './poses';
import { type Anchor, frameAlong, Rig } from './rig';
import { type Detail, point, vec } from './shapes';
import { addWheel } from './wheel';

/** A camera nearer than this to the middle of a head, m, looks out of it. */
const INSIDE_HEAD = 0.45;

const plain = (color: string, gloss: number) => ({ color, gloss, glow: 0, brake_light: false });

/** For what a look leaves unsaid. */
const PLAIN_PAINTS: Look['paints'] = {
  hull: plain('#ffb514', 0.7),
  limb: plain('#1593b5', 0.3),
  rubber: plain('#38373a', 0.1),
  steel: plain('#3b404a', 0.5),
  alloy: plain('#d3d7dc', 0.8),
};
const PLAIN_WHEELS: WheelStyle = {
  tread: 'road',
  spokes: 5,
  tire: 'rubber',
  rim: 'alloy',
  barrel: 'steel',
  cap: 'hull',
};

export class VehicleModel {
  readonly mesh: THREE.SkinnedMesh<THREE.BufferGeometry, VehicleMaterial>;
  readonly poses: Poses;
  /** In the design frame. */
  readonly bounds: THREE.Box3;
  private readonly rig: Rig;
  private readonly people: Viewer[] = [];

  constructor(outline: Outline, detail: Detail) {
    this.rig = new Rig(outline.bodies.length);
    this.poses = new Poses(outline);
    const geometry = this.build(outline, detail);
    this.bounds = new THREE.Box3().setFromArray(geometry.attributes.position.array);

    this.mesh = new THREE.SkinnedMesh(geometry, new VehicleMaterial());
    const bones = this.rig.bones.map((matrixWorld) => Object.assign(new THREE.Bone(), { matrixWorld }));
    const unposed = bones.map(() => new THREE.Matrix4());
    this.mesh.bindMode = THREE.DetachedBindMode;
    this.mesh.bind(new THREE.Skeleton(bones, unposed), new THREE.Matrix4());
    // Large enough for any attitude, so that it never has to be measured from the posed vertices.
    this.mesh.boundingSphere = new THREE.Sphere(vec(0, 0, 0), this.bounds.min.length() + this.bounds.max.length());
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.mesh.onBeforeRender = (_renderer, _scene, camera) => this.hideViewer(camera);
  }

  update(frame: VehicleFrame, blend: number, origin: THREE.Vector3): void {
    this.poses.blend(frame, blend, this.rig.bones);
    this.rig.update();
    this.mesh.material.braking.value = Number(frame.controls.brake_front + frame.controls.brake_rear > 0.05);
    this.mesh.position.subVectors(this.poses.position, origin);
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.mesh.skeleton.dispose();
  }

  private build(outline: Outline, detail: Detail): THREE.BufferGeometry {
    const { rig, poses } = this;
    const { look, bodies, wheels } = outline;
    const boneOf = (name: string) => bodies.findIndex((body) => body.name === name);
    const shop: Workshop = {
      builder: new Builder(),
      rig,
      detail,
      paints: { ...PLAIN_PAINTS, ...look?.paints },
      boneOf,
    };
    const holdBone = ({ body, turn_limit }: Hold) => {
      const bone = boneOf(body);
      return turn_limit === null ? bone : rig.derive((out) => poses.limited(bone, turn_limit, rig.bones, out));
    };

    for (const wheel of wheels) addWheel(shop, wheel, wheel.body, look?.wheels ?? PLAIN_WHEELS);
    if (look) addGroups(shop, look, fitTo(outline));
    else addCollisionShapes(shop, outline);
    for (const person of Object.values(look?.person ?? {})) this.people.push(addPerson(shop, person, holdBone));

    const geometry = shop.builder.build();
    bakeOcclusion(geometry, new Set(wheels.map((wheel) => wheel.body)));
    return geometry;
  }

  private hideViewer(camera: THREE.Camera): void {
    const eye = this.mesh.worldToLocal(vec(0, 0, 0).setFromMatrixPosition(camera.matrixWorld));
    const distance = ({ bone, at }: Anchor) => at.clone().applyMatrix4(this.rig.bones[bone]).distanceTo(eye);
    const viewer = this.people.find(({ head }) => distance(head) < INSIDE_HEAD);
    this.mesh.material.hiddenBones.fromArray(viewer?.hidden ?? [-1, -1, -1, -1]);
  }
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
