// Names in two columns beside the vehicle, each with a line to what it names.

import * as THREE from 'three';
import { Label } from '../label';
import { vec } from '../model/shapes';
import { type Pen, WHITE } from './pen';

/** As seen from the eye, rad: a name's height, all of a column's, and the farthest that one stands from the middle. */
const HEIGHT = 0.036;
const COLUMN = 0.42;
const WIDEST = 0.36;
/** rad below the view's middle. The instruments fill the corners below this. */
const LOWEST = 0.06;

export class Callouts extends THREE.Group {
  private readonly labels: Label[];

  constructor(names: string[]) {
    super();
    this.labels = names.map((name) => Object.assign(new Label(name), { renderOrder: 7 }));
    for (const label of this.labels) {
      label.material.depthTest = false;
      if (label.material.map) label.material.map.minFilter = THREE.LinearMipmapLinearFilter;
      this.add(label);
    }
  }

  /** `anchors` are in the order of the names. The columns stand clear of `clear`. All are as drawn. */
  update(anchors: THREE.Vector3[], clear: THREE.Vector3[], pen: Pen): void {
    const back = pen.turn.clone().invert();
    const seen = (at: THREE.Vector3) => {
      const { x, y, z } = at.clone().sub(pen.eye).applyQuaternion(back);
      const depth = Math.max(-z, 0.05);
      return vec(x / depth, y / depth, depth);
    };
    const box = new THREE.Box3().setFromPoints([...anchors, ...clear].map(seen));
    const middle = box.getCenter(vec(0, 0, 0));
    const drawn = (x: number, y: number) =>
      vec(x, y, -1).multiplyScalar(middle.z).applyQuaternion(pen.turn).add(pen.eye);
    // Rounded, so that names of joints on the center line do not flit between the columns.
    const rank = (value: number) => Math.round(value / 0.012);
    const all = anchors.map((anchor, i) => ({ anchor, label: this.labels[i], at: seen(anchor).sub(middle) }));
    all.sort((a, b) => rank(a.at.x) - rank(b.at.x));
    const half = Math.ceil(all.length / 2);
    for (const side of [-1, 1]) {
      const column = (side < 0 ? all.slice(0, half) : all.slice(half)).sort((a, b) => rank(a.at.y) - rank(b.at.y));
      const pitch = Math.min(1.25 * HEIGHT, COLUMN / column.length);
      const x = middle.x + side * Math.min(box.max.x - middle.x + 0.06, WIDEST);
      const foot = Math.max(middle.y - (pitch * (column.length - 1)) / 2, -LOWEST);
      for (const [row, { anchor, label }] of column.entries()) {
        label.center.set(side < 0 ? 1 : 0, 0.5);
        label.position.copy(drawn(x, foot + row * pitch));
        label.show(Math.min(HEIGHT, pitch) * middle.z, 1);
        pen.line([anchor, label.position], WHITE, 0.5, 0.6);
      }
    }
  }

  release(): void {
    for (const label of this.labels) label.release();
  }
}
