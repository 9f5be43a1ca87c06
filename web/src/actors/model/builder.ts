// Gathers painted parts into one geometry, each vertex on one bone, so that a vehicle is one draw call.

import * as THREE from 'three';
import type { Paint } from '../../generated/types/Paint';
import { UNCHANGED } from './fit';

export class Builder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];
  private readonly finishes: number[] = [];
  private readonly bones: number[] = [];
  private readonly indices: number[] = [];

  /** Takes the parts that are seen through, which need a draw call of their own. */
  glass?: Builder;

  constructor(private readonly isGlass = false) {}

  /** A part with an `open` attribute brings its own shade. `place` takes the part into the design frame, and may mirror it. */
  add(part: THREE.BufferGeometry, paint: Paint, bone: number, place = new THREE.Matrix4(), fit = UNCHANGED): void {
    if (paint.clear > 0 && !this.isGlass) {
      this.glass ??= new Builder(true);
      this.glass.add(part, paint, bone, place, fit);
      return;
    }
    const { position, normal, open } = part.attributes;
    const first = this.positions.length / 3;
    const turn = new THREE.Matrix3().getNormalMatrix(place);
    const { r, g, b } = new THREE.Color(paint.color);
    const v = new THREE.Vector3();
    for (let i = 0; i < position.count; i++) {
      fit(v.fromBufferAttribute(position, i).applyMatrix4(place));
      this.positions.push(v.x, v.y, v.z);
      v.fromBufferAttribute(normal, i).applyNormalMatrix(turn);
      this.normals.push(v.x, v.y, v.z);
      this.colors.push(r, g, b);
      if (this.isGlass) this.colors.push(1 - paint.clear);
      this.finishes.push(paint.gloss, paint.glow, open?.getX(i) ?? 1, paint.foil ? -1 : Number(paint.brake_light));
      this.bones.push(bone, 0, 0, 0);
    }
    const corners = Array.from(part.index?.array ?? []);
    if (place.determinant() < 0) corners.reverse();
    for (const corner of corners) this.indices.push(first + corner);
  }

  /** The `finish` attribute is gloss, glow, the share of the sky that a vertex sees, and 1 for a brake light or -1 for foil. */
  build(): THREE.BufferGeometry {
    const weights = this.bones.map((_, i) => (i % 4 === 0 ? 1 : 0));
    return new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(this.positions, 3))
      .setAttribute('normal', new THREE.Float32BufferAttribute(this.normals, 3))
      .setAttribute('color', new THREE.Float32BufferAttribute(this.colors, this.isGlass ? 4 : 3))
      .setAttribute('finish', new THREE.Float32BufferAttribute(this.finishes, 4))
      .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(this.bones, 4))
      .setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4))
      .setIndex(this.indices);
  }
}
