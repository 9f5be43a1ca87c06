// One piece of guard rail or tire wall, measured from the foot of its first end.

import type { Vector3 } from 'three';
import type { BarrierLook } from '../../generated/types/BarrierLook';
import { Model, rgb, ring, shade, v } from './model';

const STEEL = rgb(0xc4c9ce);
const POST = rgb(0x7d8288);
const RUBBER = rgb(0x33333a);
const PAINTS = [rgb(0xd93a2b), rgb(0xeeece6)];
/** A rail's section from the bottom up, as shares of its half thickness and its height. */
const FOLDS = [
  [0.3, 0.5],
  [1, 0.62],
  [0.45, 0.75],
  [1, 0.88],
  [0.3, 1],
];
const PLAIN = [
  [0.6, 0.5],
  [0.6, 1],
];

export function barrier(look: BarrierLook, detail: number): Model {
  const model = new Model();
  (look.kind === 'rail' ? rail : tires)(model, look, v(...look.to).sub(v(...look.from)), detail);
  return model;
}

function rail(model: Model, { thickness, height }: BarrierLook, span: Vector3, detail: number): void {
  const left = v(-span.y, span.x, 0).setLength(thickness / 2);
  const section = detail < 2 ? FOLDS : PLAIN;
  const side = (sign: number) =>
    section.map(([out, up]) =>
      left
        .clone()
        .multiplyScalar(sign * out)
        .setZ(up * height),
    );
  const outline = [...side(1), ...side(-1).reverse()];
  const far = outline.map((point) => point.clone().add(span));
  model.loft(outline, far, (_, normal) => shade(STEEL, 1 + 0.2 * normal.z));
  for (const share of [[0.25, 0.75], [0.5], []][Math.min(Math.max(detail - 1, 0), 2)]) {
    const foot = span.clone().multiplyScalar(share);
    const [bottom, top] = [-0.3, 0.7 * height].map((z) => ring(v(0, 0, z).add(foot), 0.07, 4));
    model.loft(bottom, top, POST);
  }
}

function tires(model: Model, { thickness, height }: BarrierLook, span: Vector3, detail: number): void {
  const stacks = Math.max(Math.round(span.length() / thickness), 1);
  const [layers, sides] = detail < 1 ? [4, 8] : [1, detail < 3 ? 6 : 4];
  for (let stack = 0; stack < stacks; stack++) {
    const foot = span.clone().multiplyScalar((stack + 0.5) / stacks);
    const paint = PAINTS[Math.floor((2 * stack) / stacks)];
    const at = (layer: number, share: number) =>
      ring(v(0, 0, (layer / layers) * height).add(foot), (share * thickness) / 2, sides);
    for (let layer = 0; layer < layers; layer++) {
      model.loft(at(layer, 0.9), at(layer + 0.25, 1.04), layers > 1 ? shade(paint, 0.6) : paint);
      model.loft(at(layer + 0.25, 1.04), at(layer + 1, 0.96), paint);
    }
    model.face(at(layers, 0.96), RUBBER);
  }
}
