// A vehicle with its occupants, or a prop of several bodies, as one skinned mesh.

import * as THREE from 'three';
import { layoutOf } from '../../cockpit/layout';
import type { GearFrame } from '../../generated/types/GearFrame';
import type { Outline } from '../../generated/types/Outline';
import { type Assembly, assemble } from './assemble';
import { cabinMaterial } from './cabin-material';
import { loftsOf } from './coachwork';
import { InsideGeometry } from './inside';
import { GLASS_ORDER, VehicleMaterial } from './material';
import type { Posed, Poses } from './poses';
import type { Posture } from './posture';
import type { Anchor } from './rig';
import { type Detail, vec } from './shapes';

/** A camera nearer than this to the middle of a head, m, looks out of it. */
const INSIDE_HEAD = 0.45;

export class SkinnedModel {
  readonly mesh: THREE.SkinnedMesh<THREE.BufferGeometry, VehicleMaterial>;
  readonly poses: Poses;
  readonly posture: Posture;
  /** In the design frame. */
  readonly bounds: THREE.Box3;
  /** Where each body's pivot is drawn, from `poses.position`. */
  readonly middles: THREE.Vector3[];
  readonly glass?: THREE.SkinnedMesh<THREE.BufferGeometry, VehicleMaterial>;
  private readonly fromInside?: THREE.SkinnedMesh<THREE.BufferGeometry, THREE.Material>;
  private readonly assembly: Assembly;
  private readonly sphere = new THREE.Sphere();
  /** The farthest that a vertex can be from its body's pivot, m. */
  private readonly reach: number;

  /** It takes over the geometry of a model that it `replaces`, if that looks the same. */
  constructor(
    readonly outline: Outline,
    private readonly detail: Detail,
    replaces?: SkinnedModel,
  ) {
    const isSame = replaces?.detail === detail && JSON.stringify(replaces.outline) === JSON.stringify(outline);
    this.assembly = isSame ? replaces.assembly : assemble(outline, detail);
    const { geometry, glass, bounds, rig, poses } = this.assembly;
    [this.bounds, this.poses] = [bounds, poses];
    this.posture = this.assembly.posture;
    this.middles = poses.pivots.map((pivot) => pivot.clone());
    this.reach = bounds
      .clone()
      .expandByPoint(poses.pivots[0])
      .getSize(vec(0, 0, 0))
      .length();

    this.mesh = new THREE.SkinnedMesh(geometry, new VehicleMaterial().suit(outline.look));
    // Users' meshes may be open, or wound inside out.
    if (outline.rigging.skins.length > 0)
      Object.assign(this.mesh.material, { side: THREE.DoubleSide, shadowSide: THREE.BackSide });
    const bones = rig.bones.map((matrixWorld) => Object.assign(new THREE.Bone(), { matrixWorld }));
    const unposed = bones.map(() => new THREE.Matrix4());
    this.mesh.bindMode = THREE.DetachedBindMode;
    this.mesh.bind(new THREE.Skeleton(bones, unposed), new THREE.Matrix4());
    // Kept up by `update`, so that it never has to be measured from the posed vertices.
    this.mesh.boundingSphere = this.sphere;
    this.mesh.castShadow = true;
    this.mesh.receiveShadow = detail > 0;
    this.mesh.onBeforeRender = (_renderer, _scene, camera) => this.hideViewer(camera);
    if (glass) {
      this.glass = this.attach(glass, new VehicleMaterial(true));
      // Its shadow keeps crawling patches of sun out of the cabin.
      Object.assign(this.glass, { castShadow: true, renderOrder: GLASS_ORDER });
    }
    const layout = detail === 0 && layoutOf(outline);
    if (!layout || outline.wheels.length === 0) return;
    const covered = loftsOf(outline).some(({ arches }) => arches) ? outline.wheels.map(({ body }) => body) : [];
    const inside = new InsideGeometry(geometry, layout, covered);
    this.fromInside = this.attach(inside, cabinMaterial(this.mesh.material));
    this.fromInside.onBeforeRender = (_renderer, _scene, camera) => {
      inside.seenBy(camera.name === 'mirror' ? 'mirror' : 'eye');
      this.hideViewer(camera);
    };
    this.seeFromInside(false);
  }

  /** In the least detail, a cockpit is drawn more plainly while the camera is in it. */
  seeFromInside(isInside: boolean): void {
    if (!this.fromInside) return;
    this.fromInside.visible = isInside;
    this.mesh.material.visible = !isInside;
    if (this.glass) this.glass.visible = !isInside;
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
    for (const mesh of [this.mesh, this.glass, this.fromInside]) {
      mesh?.geometry.dispose();
      mesh?.material.dispose();
    }
    this.mesh.skeleton.dispose();
  }

  /** Another mesh on the same bones. */
  private attach<M extends THREE.Material>(geometry: THREE.BufferGeometry, material: M) {
    const mesh = new THREE.SkinnedMesh(geometry, material);
    mesh.bindMode = THREE.DetachedBindMode;
    mesh.bind(this.mesh.skeleton, new THREE.Matrix4());
    mesh.boundingSphere = this.sphere;
    this.mesh.add(mesh);
    return mesh;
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
