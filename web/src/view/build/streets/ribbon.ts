// Reading the core's cross sections of a road.

import { Vector3 } from 'three';
import type { RibbonLook } from '../../../generated/types/RibbonLook';

/** Every pattern along a road repeats within this many meters. */
const PERIOD = 36;

export class Station {
  /** The road's `s`, less whole periods. */
  readonly along: number;
  /** Unit, along the surface. */
  readonly left: Vector3;
  readonly normal: Vector3;
  /** How far to the left each edge lies, from right to left. */
  readonly edges: number[];
  private readonly center: Vector3;

  constructor({ stations }: RibbonLook, index: number) {
    const [own, before, after] = [index, index - 1, index + 1].map((i) => stations[i] ?? stations[index]);
    this.along = own[0] - Math.floor(stations[0][0] / PERIOD) * PERIOD;
    this.center = new Vector3().fromArray(own, 1);
    this.left = new Vector3().fromArray(own, 4);
    const grade = (after[3] - before[3]) / (after[0] - before[0]);
    this.normal = new Vector3(this.left.y, -this.left.x, 0).normalize().setZ(grade).cross(this.left).normalize();
    this.edges = own.slice(7);
  }

  /** `aside` to the left of an edge along the surface, and `height` straight above that. Edge -1 is the last. */
  at(edge: number, aside = 0, height = 0): Vector3 {
    const point = this.center.clone().addScaledVector(this.left, (this.edges.at(edge) ?? 0) + aside);
    return point.setZ(point.z + height);
  }

  width(strip: number): number {
    return this.edges[strip + 1] - this.edges[strip];
  }
}

export const stationsOf = (look: RibbonLook) => look.stations.map((_, index) => new Station(look, index));
