// Any number of props that have one body and the same look, in one draw call.

import * as THREE from 'three';
import type { Outline } from '../../generated/types/Outline';
import { assemble } from './assemble';
import { GLASS_ORDER, VehicleMaterial } from './material';
import type { Posed, Poses } from './poses';
import type { Detail } from './shapes';

const [bone, shift] = [new THREE.Matrix4(), new THREE.Matrix4()];

export class RigidModel {
  readonly mesh: THREE.InstancedMesh<THREE.BufferGeometry, VehicleMaterial>;
  /** Of the one that was placed last. */
  readonly poses: Poses;
  /** In the design frame. */
  readonly bounds: THREE.Box3;
  private readonly glass?: THREE.InstancedMesh<THREE.BufferGeometry, VehicleMaterial>;
  private placed = 0;

  constructor(outline: Outline, detail: Detail, most: number) {
    const { geometry, glass, bounds, poses } = assemble(outline, detail);
    [this.bounds, this.poses] = [bounds, poses];
    this.mesh = new THREE.InstancedMesh(geometry, new VehicleMaterial().suit(outline.look), most);
    this.mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    if (!glass) return;
    const { instanceMatrix } = this.mesh;
    this.glass = new THREE.InstancedMesh(glass, new VehicleMaterial(true), most);
    this.mesh.add(Object.assign(this.glass, { instanceMatrix, frustumCulled: false, renderOrder: GLASS_ORDER }));
  }

  place(posed: Posed, blend: number, origin: THREE.Vector3): void {
    this.poses.blend(posed, blend, [bone]);
    shift.makeTranslation(this.poses.position.clone().sub(origin));
    this.mesh.setMatrixAt(this.placed++, shift.multiply(bone));
  }

  /** Shows those that were placed since the last call. */
  flush(): void {
    this.mesh.count = this.placed;
    if (this.glass) this.glass.count = this.placed;
    this.mesh.instanceMatrix.needsUpdate = this.placed > 0;
    this.mesh.computeBoundingSphere();
    this.placed = 0;
  }

  dispose(): void {
    for (const mesh of [this.mesh, this.glass]) {
      mesh?.removeFromParent().dispose();
      mesh?.geometry.dispose();
      mesh?.material.dispose();
    }
  }
}
