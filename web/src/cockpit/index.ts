// What works in a cabin: the instruments and the mirrors. The cabin itself is part of the vehicle's model.

import * as THREE from 'three';
import type { SkinnedModel } from '../actors/model';
import { loftsOf } from '../actors/model/coachwork';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { Weather } from '../generated/types/Weather';
import type { Settings } from '../settings';
import type { Cabin, Inset } from '../view/stage';
import { Instruments } from './instruments';
import type { Layout } from './layout';
import { type MirrorSettings, Mirrors } from './mirrors';
import { Sill } from './sill';
import { Windshield } from './windshield';

export class Cockpit extends THREE.Group implements Cabin {
  private readonly mirrors: Mirrors;
  private readonly sill?: Sill;
  private instruments?: Instruments;
  private windshield?: Windshield;

  constructor(
    private readonly vehicle: SceneVehicle,
    private readonly model: SkinnedModel,
    readonly layout: Layout,
    mirrors: MirrorSettings,
  ) {
    super();
    this.mirrors = new Mirrors(layout.mirrors, layout.eye, mirrors);
    this.add(this.mirrors);
    if (model.glass && loftsOf(vehicle.outline).some(({ lining }) => lining))
      this.sill = new Sill(model.glass.geometry);
  }

  /** After the model's own update. */
  update(frame: VehicleFrame, time: number, units: Settings['units'], isInside: boolean): void {
    const { model } = this;
    model.seeFromInside(isInside);
    this.position.copy(model.mesh.position);
    this.quaternion.copy(model.poses.rotations[0]);
    this.updateWorldMatrix(true, true);
    this.mirrors.update(isInside, time);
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

  showWeather({ kind, intensity }: Weather, time: number, isInside: boolean): void {
    const isWetted = isInside && (kind === 'rain' || kind === 'snow');
    if (isWetted && !this.windshield && this.sill && this.model.glass) {
      this.windshield = new Windshield(this.model.glass.geometry, this.layout.eye);
      this.add(this.windshield);
    }
    this.windshield?.update(isWetted, kind === 'snow', intensity, time);
  }

  insets(camera: THREE.PerspectiveCamera, canvas: THREE.Vector2): Inset[] {
    return this.mirrors.due(camera, canvas);
  }

  hides(camera: THREE.PerspectiveCamera): number {
    return this.sill?.height(camera, this.matrixWorld) ?? 0;
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    this.mirrors.release();
    this.instruments?.release();
  }
}
