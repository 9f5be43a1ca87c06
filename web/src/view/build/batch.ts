// Many props merged into one mesh, with the sunlight worked out per vertex. One draw call then covers a whole wood,
// which software WebGL draws far faster than instances.

import { Box3, Matrix3, type Matrix4, Vector3 } from 'three';
import { sunlight } from '../sunlight';
import { type Color, type Model, SNOW } from './model';
import type { Placement } from './protocol';

export interface BatchData extends Placement {
  positions: Float32Array;
  /** sRGB, and in alpha the sunlight. */
  colors: Uint8Array;
  /** How freely each vertex moves in the wind. */
  sway: Uint8Array;
  indices?: Uint32Array;
}

interface Placed {
  model: Model;
  worldFromModel: Matrix4;
  /** Share of the sun that reaches it past the mountains. */
  sunShare: number;
  /** The color of its leaves, whose own color is a brightness, 128 being neutral. */
  tint?: Color;
  /** Snow lies on the faces that look up. */
  snowy?: boolean;
}

/** The cosine of the steepest slope on which snow lies. */
const SNOW_HOLDS = 0.66;

export class Batch {
  private readonly placed: Placed[] = [];

  constructor(private readonly sun: Vector3) {}

  add(placed: Placed): void {
    this.placed.push(placed);
  }

  /** Null if nothing was added. */
  finish(): BatchData | null {
    const count = this.placed.reduce((sum, { model }) => sum + model.leaves.length, 0);
    if (count === 0) return null;
    const origin = new Vector3().setFromMatrixPosition(this.placed[0].worldFromModel);
    const positions = new Float32Array(count * 3);
    const colors = new Uint8ClampedArray(count * 4);
    const sway = new Uint8Array(count);
    const [bounds, point, normal, normalMatrix] = [new Box3(), new Vector3(), new Vector3(), new Matrix3()];
    const indices = new Uint32Array(this.placed.reduce((sum, { model }) => sum + model.indices.length, 0));
    let [at, corner] = [0, 0];
    for (const { model, worldFromModel, sunShare, tint, snowy } of this.placed) {
      for (const index of model.indices) indices[corner++] = at + index;
      normalMatrix.getNormalMatrix(worldFromModel);
      for (let i = 0; i < model.leaves.length; i++, at++) {
        point.fromArray(model.positions, i * 3);
        point
          .applyMatrix4(worldFromModel)
          .sub(origin)
          .toArray(positions, at * 3);
        bounds.expandByPoint(point);
        const leaf = model.leaves[i];
        const facing = normal
          .fromArray(model.normals, i * 3)
          .applyNormalMatrix(normalMatrix)
          .dot(this.sun);
        for (let c = 0; c < 3; c++) colors[at * 4 + c] = model.colors[i * 3 + c] * (leaf && tint ? tint[c] / 128 : 1);
        if (snowy && !leaf && normal.z > SNOW_HOLDS) colors.set(SNOW, at * 4);
        // Light passes through leaves, so it wraps around a crown.
        colors[at * 4 + 3] = 255 * sunShare * sunlight(leaf ? facing * 0.55 + 0.3 : facing, this.sun.z);
        sway[at] = 255 * leaf;
      }
    }
    return {
      origin: origin.toArray(),
      min: bounds.min.toArray(),
      max: bounds.max.toArray(),
      positions,
      colors: new Uint8Array(colors.buffer),
      sway,
      indices,
    };
  }
}
