// The ruts of all wheels, as strips in the order in which they were cut. The oldest give way when there are too many.

import * as THREE from 'three';
import { dynamicAttribute } from '../actors/strokes';
import type { Atmosphere } from '../view/atmosphere';
import { BANKS, rutMaterial } from './rut-material';

/** A line across a rut. */
export interface Cut {
  /** On the undisturbed ground, world, m. */
  center: THREE.Vector3;
  /** Unit. */
  left: THREE.Vector3;
  /** Half of the trench's width, and its depth, m. */
  half: number;
  depth: number;
  /** How many marks the tread has left up to here, and how sharp they are, 0 to 1. */
  marks: number;
  sharpness: number;
  /** sRGB, 0 to 255. */
  color: readonly number[];
  alpha: number;
}

/** Pieces in one draw call, and the most of those: 2.5 km of driving on six wheels. */
const [PIECES, STRETCHES] = [2048, 24];
const SIZES = { position: 3, tint: 4, trench: 4, aside: 4, climb: 1 };
const CORNERS = [0, 1, 2, 2, 1, 3];

class Stretch extends THREE.Mesh<THREE.BufferGeometry, THREE.Material> {
  /** When each piece was laid, s of simulated time. */
  readonly times: number[] = [];
  /** Around its pieces, from `position`. */
  readonly box = new THREE.Box3();

  constructor(material: THREE.Material, most: number) {
    super(new THREE.BufferGeometry(), material);
    for (const [name, size] of Object.entries(SIZES))
      this.geometry.setAttribute(name, dynamicAttribute(4 * most, size));
    this.geometry.setIndex(Array.from({ length: 6 * most }, (_, i) => 4 * Math.floor(i / 6) + CORNERS[i % 6]));
    this.geometry.boundingSphere = new THREE.Sphere();
    this.receiveShadow = true;
  }

  lay(from: Cut, to: Cut, time: number): void {
    const first = 4 * (this.times.push(time) - 1);
    if (first === 0) {
      this.position.copy(to.center);
      this.box.makeEmpty();
    }
    const { position, tint, trench, aside, climb } = this.geometry.attributes;
    const way = to.center.clone().sub(from.center);
    const run = way.x * to.left.y - way.y * to.left.x;
    const at = new THREE.Vector3();
    for (const [corner, cut] of [from, from, to, to].entries()) {
      const [i, side] = [first + corner, corner % 2 ? -BANKS : BANKS];
      at.subVectors(cut.center, this.position).addScaledVector(cut.left, side * cut.half);
      this.box.expandByPoint(at);
      position.setXYZ(i, at.x, at.y, at.z);
      tint.setXYZW(i, cut.color[0] / 255, cut.color[1] / 255, cut.color[2] / 255, cut.alpha);
      trench.setXYZW(i, side, cut.half, cut.depth, cut.marks - Math.floor(from.marks));
      aside.setXYZW(i, cut.left.x, cut.left.y, cut.left.z, cut.sharpness);
      climb.setX(i, (way.z * run) / (run * run + 0.002));
    }
    for (const attribute of Object.values(this.geometry.attributes) as THREE.BufferAttribute[]) {
      // One growing range, since nothing clears them while the stretch is out of sight.
      const start = Math.min(attribute.updateRanges[0]?.start ?? Infinity, first * attribute.itemSize);
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(start, (first + 4) * attribute.itemSize - start);
      attribute.needsUpdate = true;
    }
    this.box.getBoundingSphere(this.geometry.boundingSphere ?? new THREE.Sphere());
  }

  laidBy(time: number): number {
    return this.times.findLastIndex((laid) => laid <= time) + 1;
  }
}

export class Ruts extends THREE.Group {
  private readonly material: THREE.Material;
  /** Oldest first. */
  private readonly stretches: Stretch[] = [];
  /** What is not laid yet, around the wheels. */
  private readonly ends: Stretch;

  constructor(atmosphere: Atmosphere) {
    super();
    this.material = rutMaterial(atmosphere);
    this.ends = new Stretch(this.material, 256);
    this.add(this.ends);
  }

  get count(): number {
    return this.stretches.reduce((sum, { times }) => sum + times.length, 0);
  }

  lay(from: Cut, to: Cut, time: number): void {
    let stretch = this.stretches.at(-1);
    // Vertices are f32 about the stretch's first.
    if (!stretch || stretch.times.length === PIECES || stretch.position.distanceTo(to.center) > 4000) {
      if (this.stretches.length === STRETCHES) this.drop(0);
      stretch = new Stretch(this.material, PIECES);
      this.stretches.push(stretch);
      this.add(stretch);
    }
    stretch.lay(from, to, time);
  }

  /** Each row of cuts is one strip. */
  showEnds(rows: Cut[][]): void {
    this.ends.times.length = 0;
    for (const row of rows.slice(0, 128)) for (let i = 1; i < row.length; i++) this.ends.lay(row[i - 1], row[i], 0);
  }

  /** Removes the pieces laid after `time`. */
  takeBack(time: number): void {
    for (let i = this.stretches.length - 1; i >= 0; i--) {
      const stretch = this.stretches[i];
      stretch.times.length = stretch.laidBy(time);
      if (stretch.times.length === 0) this.drop(i);
    }
  }

  /** Shows the pieces laid up to `time` that may be within `sight` of `focus`, in the world frame. */
  update(time: number, focus: THREE.Vector3, sight: number, isPresent: boolean): void {
    for (const [i, stretch] of [...this.stretches, this.ends].entries()) {
      const pieces = stretch === this.ends && !isPresent ? 0 : stretch.laidBy(time);
      stretch.geometry.setDrawRange(0, 6 * pieces);
      stretch.visible = pieces > 0 && stretch.box.distanceToPoint(focus.clone().sub(stretch.position)) < sight;
      // Later ruts cut through earlier ones, and all lie under other overlays.
      stretch.renderOrder = 0.4 * (i / STRETCHES);
    }
  }

  dispose(): void {
    for (const { geometry } of [...this.stretches, this.ends]) geometry.dispose();
    this.material.dispose();
  }

  private drop(index: number): void {
    this.stretches.splice(index, 1)[0].removeFromParent().geometry.dispose();
  }
}
