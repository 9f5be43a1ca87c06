// What works in a cabin: the instruments and the mirrors. The cabin itself is part of the vehicle's model.

import * as THREE from 'three';
import type { SkinnedModel } from '../actors/model';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { Settings } from '../settings';
import { Instruments } from './instruments';
import type { Layout } from './layout';
import { Mirrors } from './mirrors';

export class Cockpit extends THREE.Group {
  readonly mirrors: Mirrors;
  private instruments?: Instruments;

  /** `sharpness` is that of the mirrors. */
  constructor(
    private readonly vehicle: SceneVehicle,
    readonly layout: Layout,
    sharpness: number,
  ) {
    super();
    this.mirrors = new Mirrors(layout.mirrors, layout.eye, sharpness);
    this.add(this.mirrors);
  }

  /** After the model's own update. */
  update(frame: VehicleFrame, model: SkinnedModel, units: Settings['units'], isInside: boolean): void {
    this.position.copy(model.mesh.position);
    this.quaternion.copy(model.poses.rotations[0]);
    this.mirrors.setLive(isInside);
    const { outline, abilities } = this.vehicle;
    const placed = this.layout.instruments;
    if (placed && outline.look && this.instruments?.units !== units) {
      this.instruments?.release();
      this.instruments = new Instruments(placed.spec, outline.look.paints, abilities, units);
      this.instruments.applyMatrix4(placed.frame);
      this.add(this.instruments);
    }
    this.instruments?.update(frame);
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    this.mirrors.release();
    this.instruments?.release();
  }
}
