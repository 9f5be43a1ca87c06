// Any number of one mesh in one draw call, filled anew each frame.

import * as THREE from 'three';
import { upload } from '../actors/strokes';

/** A frame has no more users. */
export const MOST_USERS = 300;

export class Batch<Name extends string> extends THREE.InstancedMesh<THREE.BufferGeometry, THREE.Material> {
  readonly triangles: number;
  /** How many of the first instances are behind the viewer. A mirror shows only those. */
  behind = 0;
  private filled = 0;
  private readonly own: [Name, THREE.InstancedBufferAttribute][];

  /** `sizes` has the count of numbers that each instance gives for each name. */
  constructor(
    geometry: THREE.BufferGeometry,
    material: THREE.Material,
    sizes: Record<Name, number>,
    most = MOST_USERS,
  ) {
    super(geometry, material, most);
    this.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    this.own = (Object.entries(sizes) as [Name, number][]).map(([name, size]) => {
      const attribute = new THREE.InstancedBufferAttribute(new Float32Array(size * most), size);
      geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
      return [name, attribute];
    });
    this.triangles = (geometry.index?.count ?? 0) / 3;
    // Whoever fills it leaves out what is not in view.
    this.frustumCulled = false;
    this.count = 0;
  }

  put(place: THREE.Matrix4, values: Record<Name, number[]>): void {
    if (this.count === this.instanceMatrix.count) return;
    for (const [name, { array, itemSize }] of this.own) array.set(values[name], this.count * itemSize);
    this.setMatrixAt(this.count++, place);
  }

  override onBeforeRender(_renderer: THREE.WebGLRenderer, _scene: THREE.Scene, camera: THREE.Camera): void {
    if (camera.name === 'mirror') this.count = this.behind;
  }

  override onAfterRender(): void {
    this.count = this.filled;
  }

  flush(): void {
    this.filled = this.count;
    this.visible = this.count > 0;
    upload(this.instanceMatrix, this.count);
    for (const [, attribute] of this.own) upload(attribute, this.count);
  }
}
