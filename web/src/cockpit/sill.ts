// Finds how much of the screen's bottom a closed cabin hides, so that the ground need not be drawn there.

import * as THREE from 'three';
import { clip, type Face, facesOf, type Region } from '../actors/model/surface';

export class Sill {
  private readonly windows: Face[];

  /** `glass` is all that can be seen out of, in the design frame. */
  constructor(glass: THREE.BufferGeometry) {
    this.windows = facesOf(glass, (p) => p);
  }

  /** The share of the screen's height that lies below every window. `cabin` takes the design frame to where it is drawn. */
  height(camera: THREE.Camera, cabin: THREE.Matrix4): number {
    const projection = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(cabin);
    const sides = new THREE.Frustum().setFromProjectionMatrix(projection).planes.slice(0, 4);
    const view: Region = sides.map((plane) => (corner) => plane.distanceToPoint(corner.at));
    const seen = new THREE.Vector3();
    let lowest = 1;
    for (const face of this.windows) {
      for (const { at } of clip(face, view)) lowest = Math.min(lowest, seen.copy(at).applyMatrix4(projection).y);
    }
    return Math.max((lowest + 1) / 2 - 0.01, 0);
  }
}
