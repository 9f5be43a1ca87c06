// Picks the triangles of a mesh that a view can show. Without a GPU, that is cheaper than drawing the others.

import * as THREE from 'three';
import type { Skyline } from './skyline';

/** Triangles that follow each other lie near each other, and are tested so many at a time. */
const CLUSTER = 12;
/** A triangle is kept until the eye is this far behind it, m, and a cluster until it is this far out of view. */
const SLACK = 0.12;
/** A shader lays a stone's shadow up to about this far from it, m. */
const SHADOW = 8;

/** In world coordinates. */
export interface Sight {
  eye: readonly number[];
  frustum: THREE.Frustum;
  skyline?: Skyline;
}

const [triangle, plane, box] = [new THREE.Triangle(), new THREE.Plane(), new THREE.Box3()];

export class Sieve {
  /** The index's first half has all corners, and its second half those that were picked. */
  private readonly index: THREE.BufferAttribute;
  private readonly corners: number;
  private readonly planes: Float32Array;
  private readonly boxes: THREE.Box3[] = [];

  /** The mesh stands at `origin`. The corners after the first `steady` are those of flattened shadows. */
  constructor(
    private readonly geometry: THREE.BufferGeometry,
    private readonly origin: THREE.Vector3,
    steady: number,
  ) {
    const { position } = geometry.attributes;
    const given = geometry.index?.array ?? Array.from({ length: position.count }, (_, index) => index);
    const both = new (position.count < 0xffff ? Uint16Array : Uint32Array)(2 * given.length);
    both.set(given);
    this.corners = given.length;
    this.index = new THREE.BufferAttribute(both, 1).setUsage(THREE.DynamicDrawUsage);
    this.planes = new Float32Array((4 * given.length) / 3);
    for (let first = 0; first < given.length; first += 3 * CLUSTER) {
      const last = Math.min(first + 3 * CLUSTER, given.length);
      box.makeEmpty();
      for (let at = first; at < last; at += 3) {
        triangle.setFromAttributeAndIndices(position, both[at], both[at + 1], both[at + 2]).getPlane(plane);
        if (at >= steady) plane.setComponents(0, 0, 0, 0);
        plane.normal.toArray(this.planes, (4 * at) / 3);
        this.planes[(4 * at) / 3 + 3] = plane.constant + SLACK;
        box.expandByPoint(triangle.a).expandByPoint(triangle.b).expandByPoint(triangle.c);
      }
      this.boxes.push(
        box
          .clone()
          .expandByScalar(last > steady ? SHADOW : SLACK)
          .translate(origin),
      );
    }
    // Frees the old index, should it have been drawn.
    geometry.dispose();
    geometry.setIndex(this.index);
  }

  keepAll(): void {
    this.geometry.setDrawRange(0, this.corners);
  }

  /** Returns whether anything is left. */
  sift({ eye, frustum, skyline }: Sight): boolean {
    const { planes, corners, origin, boxes } = this;
    const index = this.index.array;
    const [x, y, z] = [eye[0] - origin.x, eye[1] - origin.y, eye[2] - origin.z];
    let end = corners;
    for (let cluster = 0; cluster < boxes.length; cluster++) {
      if (!frustum.intersectsBox(boxes[cluster]) || skyline?.hidesBox(boxes[cluster])) continue;
      const last = Math.min(3 * CLUSTER * (cluster + 1), corners);
      for (let at = 3 * CLUSTER * cluster, p = 4 * CLUSTER * cluster; at < last; at += 3, p += 4) {
        if (planes[p] * x + planes[p + 1] * y + planes[p + 2] * z + planes[p + 3] < 0) continue;
        index[end++] = index[at];
        index[end++] = index[at + 1];
        index[end++] = index[at + 2];
      }
    }
    if (end === corners) return false;
    this.geometry.setDrawRange(corners, end - corners);
    this.index.addUpdateRange(corners, end - corners);
    this.index.needsUpdate = true;
    return true;
  }
}
