// Everything that moves in the landscape: vehicles and riders, their forces and traces, and the lessons' markers.

import * as THREE from 'three';
import type { Frame } from '../generated/types/Frame';
import type { Scene } from '../generated/types/Scene';
import type { Tier } from '../view/tiers';
import { BlobShadow } from './blob-shadow';
import { Forces } from './forces';
import { groundNamed } from './grounds';
import { Markers } from './markers';
import { VehicleModel } from './model';
import { point } from './model/shapes';
import { Particles } from './particles';
import { Tracks } from './tracks';
import { type Traces, Wake } from './wake';

const SETTINGS = {
  low: { detail: 0, blob: 0.55, particles: 70, density: 0.35, tracks: 240, stride: 0.8 },
  medium: { detail: 1, blob: 0.28, particles: 240, density: 0.7, tracks: 1200, stride: 0.5 },
  high: { detail: 2, blob: 0.28, particles: 400, density: 1, tracks: 3000, stride: 0.35 },
} as const satisfies Record<Tier, unknown>;

/** Built for one scene and one tier; make another when either changes. */
export class Actors {
  private readonly root = new THREE.Group();
  private readonly markers = new Markers();
  private readonly traces: Traces;
  private readonly vehicles: { model: VehicleModel; shadow: BlobShadow; wakes: Wake[] }[];
  /** Of the ridden vehicle. */
  private readonly forces: Forces;

  constructor(parent: THREE.Group, scene: Scene, tier: Tier) {
    const { detail, blob, particles, density, tracks, stride } = SETTINGS[tier];
    const grounds = scene.surfaces.map(groundNamed);
    this.traces = { particles: new Particles(particles), tracks: new Tracks(tracks), grounds, density, stride };
    this.vehicles = scene.vehicles.map(({ outline }) => {
      const model = new VehicleModel(outline, detail);
      const shadow = new BlobShadow(model.bounds, blob);
      this.root.add(model.mesh, shadow);
      return { model, shadow, wakes: outline.wheels.map((wheel) => new Wake(this.traces, wheel)) };
    });
    this.forces = new Forces(scene.vehicles[0]);
    parent.add(this.root.add(this.traces.tracks, this.traces.particles, this.markers, this.forces));
  }

  /** Draws at world minus `origin`, `blend` of the way between the frame's two poses. `seconds` is any steady clock. */
  update(frame: Frame, blend: number, origin: THREE.Vector3, options: { forces: boolean }, seconds: number): void {
    this.forces.visible = options.forces;
    for (const [i, { model, shadow, wakes }] of this.vehicles.entries()) {
      const vehicle = frame.vehicles[i];
      model.update(vehicle, blend, origin);
      const { position, rotations } = model.poses;
      shadow.update(vehicle, position, rotations[0], origin);
      // The frame's points belong to its current poses.
      const lag = position.clone().sub(point(vehicle.current[0].position));
      for (const [w, wheel] of vehicle.wheels.entries()) {
        wakes[w].update(vehicle, wheel, point(wheel.point).add(lag), frame.time);
      }
      if (i === 0 && options.forces)
        this.forces.update(vehicle, lag.sub(origin), frame.camera.mode === 'rider', seconds);
    }
    this.traces.tracks.update(frame.time, origin);
    this.traces.particles.update(frame.time, origin);
    const eye = point(frame.camera.previous.position).lerp(point(frame.camera.current.position), blend);
    this.markers.update(frame.markers, frame.lesson?.hold ?? 0, eye, origin, seconds);
  }

  dispose(): void {
    for (const { model } of this.vehicles) model.dispose();
    this.markers.release();
    this.root.removeFromParent().traverse((object) => {
      if (!(object instanceof THREE.Mesh)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
  }
}
