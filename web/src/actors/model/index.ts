// A vehicle with its occupants, or a prop of several bodies, as one skinned mesh.

import * as THREE from 'three';
import type { GearFrame } from '../../generated/types/GearFrame';
import type { Outline } from '../../generated/types/Outline';
import { type Assembly, assemble } from './assemble';
import { GLASS_ORDER, VehicleMaterial } from './material';
import type { Posed, Poses } from './poses';
import type { Anchor } from './rig';
import { type Detail, vec } from './shapes';

/** A camera nearer than this to the middle of a head, m, looks out of it. */
const INSIDE_HEAD = 0.45;

export class SkinnedModel {
  readonly mesh: THREE.SkinnedMesh<THREE.BufferGeometry, VehicleMaterial>;
  readonly poses: Poses;
  /** In the design frame. */
  readonly bounds: THREE.Box3;
  /** Where each body's pivot is drawn, from `poses.position`. */
  readonly middles: THREE.Vector3[];
  private readonly glass?: THREE.SkinnedMesh<THREE.BufferGeometry, VehicleMaterial>;
  private readonly assembly: Assembly;
  private readonly sphere = new THREE.Sphere();
  /** The farthest that a vertex can be from its body's pivot, m. */
  private readonly reach: number;

  constructor(
    private readonly outline: Outline,
    detail: Detail,
  ) {
    this.assembly = assemble(outline, detail);
    const { geometry, glass, bounds, rig, poses } = this.assembly;
    [this.bounds, this.poses] = [bounds, poses];
    this.middles = poses.pivots.map((pivot) => pivot.clone());
    this.reach = bounds
      .clone()
      .expandByPoint(poses.pivots[0])
      .getSize(vec(0, 0, 0))
      .length();

    this.mesh = new THREE.SkinnedMesh(geometry, new VehicleMaterial());
    const bones = rig.bones.map((matrixWorld) => Object.assign(new THREE.Bone(), { matrixWorld }));
    const unposed = bones.map(() => new THREE.Matrix4());
    this.mesh.bindMode = THREE.DetachedBindMode;
    this.mesh.bind(new THREE.Skeleton(bones, unposed), new THREE.Matrix4());
    // Kept up by `update`, so that it never has to be measured from the posed vertices.
    this.mesh.boundingSphere = this.sphere;
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.mesh.onBeforeRender = (_renderer, _scene, camera) => this.hideViewer(camera);
    if (!glass) return;
    this.glass = new THREE.SkinnedMesh(glass, new VehicleMaterial(true));
    this.glass.bindMode = THREE.DetachedBindMode;
    this.glass.bind(this.mesh.skeleton, new THREE.Matrix4());
    // It casts a shadow, which keeps crawling patches of sun out of the cabin.
    this.mesh.add(
      Object.assign(this.glass, { boundingSphere: this.sphere, castShadow: true, renderOrder: GLASS_ORDER }),
    );
  }

  /** `empty` names the bodies whose people have been thrown off. */
  update(posed: Posed, blend: number, origin: THREE.Vector3, gear: GearFrame, empty: readonly string[] = []): void {
    const { rig, poses, figures, belts } = this.assembly;
    poses.blend(posed, blend, rig.bones);
    rig.update();
    for (const [i, middle] of this.middles.entries()) middle.copy(poses.pivots[i]).applyMatrix4(rig.bones[i]);
    this.sphere.setFromPoints(this.middles).radius += this.reach;
    this.mesh.position.subVectors(poses.position, origin);

    rig.hide(this.outline.bodies.flatMap(({ name }, bone) => (empty.includes(name) ? [bone] : [])));
    if (gear.belt === false || empty.includes('rider')) rig.hide(belts);
    for (const { body, bones, heads } of figures) {
      if (empty.includes(body)) rig.hide(bones);
      else if (heads) rig.hide([gear.helmet ? heads.bare : heads.helmeted]);
    }
  }

  dispose(): void {
    this.mesh.removeFromParent();
    for (const mesh of [this.mesh, this.glass]) {
      mesh?.geometry.dispose();
      mesh?.material.dispose();
    }
    this.mesh.skeleton.dispose();
  }

  private hideViewer(camera: THREE.Camera): void {
    const { rig, figures, belts } = this.assembly;
    const eye = this.mesh.worldToLocal(vec(0, 0, 0).setFromMatrixPosition(camera.matrixWorld));
    const distance = ({ bone, at }: Anchor) => at.clone().applyMatrix4(rig.bones[bone]).distanceTo(eye);
    const viewer = figures.find(({ head }) => distance(head) < INSIDE_HEAD);
    const { hiddenBones } = this.mesh.material;
    hiddenBones.fill(-1).set(viewer ? [...viewer.upper, ...belts].slice(0, hiddenBones.length) : []);
  }
}
