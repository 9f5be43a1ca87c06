// Picks out the triangles of a vehicle that can be seen from its cockpit, which is about half, and in its mirrors.

import * as THREE from 'three';
import { type Layout, mirrorCamera } from '../../cockpit/layout';

export class InsideGeometry extends THREE.BufferGeometry {
  /** How many of the index's corners are for the eye; the rest are for the mirrors. */
  private readonly forEye: number;

  /** It shares the attributes of `whole`, and leaves out what is on the `hidden` bones. */
  constructor(whole: THREE.BufferGeometry, { eye, mirrors }: Layout, hidden: number[]) {
    super();
    this.attributes = whole.attributes;
    const { position, skinIndex } = whole.attributes;
    const cameras = mirrors.map(mirrorCamera);
    const views = cameras.map(({ projectionMatrix, matrixWorldInverse }) =>
      new THREE.Frustum().setFromProjectionMatrix(projectionMatrix.clone().multiply(matrixWorldInverse)),
    );
    // A driver who looks back leans to the middle.
    const eyes = [eye, eye.clone().setY(0)];
    const [direct, mirrored]: number[][] = [[], []];
    const [triangle, plane, box] = [new THREE.Triangle(), new THREE.Plane(), new THREE.Box3()];
    const index = whole.index?.array ?? [];
    for (let i = 0; i < index.length; i += 3) {
      const corners = [index[i], index[i + 1], index[i + 2]] as const;
      const bone = skinIndex.getX(corners[0]);
      triangle.setFromAttributeAndIndices(position, ...corners).getPlane(plane);
      box.setFromPoints([triangle.a, triangle.b, triangle.c]);
      // What moves may turn any face to a viewer. Slivers have no plane, but seal their neighbors' edges.
      const faces = (viewer: THREE.Vector3) => bone > 0 || !(plane.distanceToPoint(viewer) < -0.02);
      if (hidden.includes(bone)) continue;
      if (eyes.some(faces)) direct.push(...corners);
      if (views.some((view, m) => faces(cameras[m].position) && view.intersectsBox(box))) mirrored.push(...corners);
    }
    this.forEye = direct.length;
    this.setIndex([...direct, ...mirrored]);
  }

  seenBy(viewer: 'eye' | 'mirror'): void {
    if (viewer === 'eye') this.setDrawRange(0, this.forEye);
    else this.setDrawRange(this.forEye, Number.POSITIVE_INFINITY);
  }
}
