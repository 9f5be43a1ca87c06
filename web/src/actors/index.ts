// Everything that moves in the landscape: vehicles and riders, their forces and traces, props, and the lessons' markers.

import * as THREE from 'three';
import { Cockpit } from '../cockpit';
import { layoutOf } from '../cockpit/layout';
import type { Frame } from '../generated/types/Frame';
import type { Scene } from '../generated/types/Scene';
import type { Settings } from '../settings';
import { Traffic } from '../traffic';
import type { Skyline } from '../view/skyline';
import type { Tier } from '../view/tiers';
import { BlobShadow } from './blob-shadow';
import { Forces } from './forces';
import { groundNamed } from './grounds';
import { Markers } from './markers';
import { SkinnedModel } from './model';
import { point } from './model/shapes';
import { Particles } from './particles';
import { Props } from './props';
import { Rigging } from './rigging';
import { Scrape } from './scrape';
import { Tracks } from './tracks';
import { type Traces, Wake } from './wake';

const SETTINGS = {
  low: { detail: 0, sight: 70, blob: 0.55, particles: 70, density: 0.35, tracks: 240, stride: 0.8 },
  medium: { detail: 1, sight: 140, blob: 0.28, particles: 240, density: 0.7, tracks: 1200, stride: 0.5 },
  high: { detail: 2, sight: 200, blob: 0.28, particles: 400, density: 1, tracks: 3000, stride: 0.35 },
} as const satisfies Record<Tier, unknown>;

const MIRRORS = {
  low: { sharpness: 1, reach: 70 },
  medium: { sharpness: 1.25, reach: 90 },
  high: { sharpness: 1.25, reach: 110 },
} as const satisfies Record<Tier, unknown>;

export interface Options {
  forces: boolean;
  rigging: boolean;
  units: Settings['units'];
  brakeLights: Settings['brakeLights'];
  /** The view may face any way. */
  allAround?: boolean;
  skyline?: Skyline;
}

/** Built for one scene and one tier; make another when either changes. */
export class Actors {
  /** Of the ridden vehicle. */
  readonly cockpit?: Cockpit;
  private readonly root = new THREE.Group();
  private readonly markers = new Markers();
  readonly traces: Traces;
  private readonly vehicles: { model: SkinnedModel; shadow: BlobShadow; wakes: Wake[]; scrape?: Scrape }[];
  private readonly props: Props;
  private readonly traffic: Traffic;
  /** Of the ridden vehicle. */
  private readonly forces: Forces;
  /** Of the ridden vehicle; made when it is first asked for. */
  private rigging?: Rigging;

  constructor(parent: THREE.Group, scene: Scene, tier: Tier, replaces?: Actors) {
    const { detail, blob, particles, density, tracks, stride } = SETTINGS[tier];
    const grounds = scene.surfaces.map(groundNamed);
    this.traces = { particles: new Particles(particles), tracks: new Tracks(tracks), grounds, density, stride };
    this.vehicles = scene.vehicles.map(({ outline, abilities }, i) => {
      const model = new SkinnedModel(outline, detail, replaces?.vehicles[i]?.model);
      const shadow = new BlobShadow(model.bounds, blob);
      this.root.add(model.mesh, shadow);
      const hasLugs = outline.look?.wheels?.tread !== 'road';
      const scrape = abilities.is_single_track ? new Scrape(this.traces) : undefined;
      return { model, shadow, scrape, wakes: outline.wheels.map((wheel) => new Wake(this.traces, wheel, hasLugs)) };
    });
    this.forces = new Forces(scene.vehicles[0]);
    const layout = layoutOf(scene.vehicles[0].outline);
    if (layout) {
      this.cockpit = new Cockpit(scene.vehicles[0], this.vehicles[0].model, layout, MIRRORS[tier]);
      this.root.add(this.cockpit);
    }
    this.props = new Props(
      scene.props.map(({ outline }) => outline),
      SETTINGS[tier],
      this.traces.particles,
    );
    this.traffic = new Traffic(tier);
    this.root.add(this.traffic);
    parent.add(this.root.add(this.traces.tracks, this.traces.particles, this.props, this.markers, this.forces));
  }

  /** Draws at world minus `origin`, `blend` of the way between the frame's two poses. `seconds` is any steady clock. */
  update(frame: Frame, blend: number, origin: THREE.Vector3, options: Options, seconds: number): void {
    // A rewind or a debrief looks back at the traces as they were. Only riding on replaces them.
    const isLive = !frame.debrief && frame.rewind?.phase !== 'rewinding';
    const traces = [this.traces.tracks, this.traces.particles];
    if (isLive) for (const trace of traces) trace.takeBack(frame.time);
    this.traces.outdoors = frame.outdoors;
    this.traces.particles.gravity = frame.outdoors.gravity;
    const fromSeat = frame.camera.mode === 'rider';
    this.forces.visible = options.forces && !options.rigging && !(fromSeat && this.cockpit);
    this.forces.visible &&= frame.vehicles[0].wheels.length > 0;
    for (const [i, { model, shadow, wakes, scrape }] of this.vehicles.entries()) {
      const vehicle = frame.vehicles[i];
      model.poses.isSteered = Math.abs(vehicle.controls.steer) > 0.1;
      if (scrape) model.posture.follow(vehicle, frame.time, fromSeat && i === 0);
      model.posture.stride.follow(vehicle, frame.time);
      if (isLive) scrape?.update(vehicle, frame.time);
      model.update(vehicle, blend, origin, frame.gear, vehicle.empty);
      const { braking, lampsOn } = model.mesh.material;
      lampsOn.value = Math.min(vehicle.dash.lights.beam, 1);
      braking.value = vehicle.controls.brake_front + vehicle.controls.brake_rear > 0.05 ? 1 : 0.3 * lampsOn.value;
      const { position, rotations } = model.poses;
      shadow.update(vehicle, position, rotations[0], origin);
      // The frame's points belong to its current poses.
      const lag = position.clone().sub(point(vehicle.current[0].position));
      for (const [w, wheel] of vehicle.wheels.entries()) {
        if (isLive) wakes[w].update(vehicle, wheel, point(wheel.point).add(lag), frame.time);
      }
      if (i > 0) continue;
      if (this.forces.visible) this.forces.update(vehicle, lag.sub(origin), fromSeat, seconds);
      if (fromSeat && this.cockpit) shadow.visible = false;
      this.cockpit?.update(vehicle, frame.time, options.units, fromSeat);
      this.cockpit?.showWeather(frame.outdoors.weather, frame.time, fromSeat);
    }
    if (frame.watched !== null) {
      this.showRidden(false);
      this.forces.visible = this.vehicles[0].shadow.visible = false;
    }
    const eye = point(frame.camera.previous.position).lerp(point(frame.camera.current.position), blend);
    const forward = point([0, 0, -1]).applyQuaternion(new THREE.Quaternion().fromArray(frame.camera.current.rotation));
    this.showRigging(options.rigging, frame, blend, eye.clone().sub(origin));
    this.props.update(frame, blend, eye, origin, isLive);
    const hasMirrors = fromSeat && Boolean(this.cockpit);
    const viewer = {
      eye: eye.clone().sub(origin),
      forward,
      hasMirrors,
      allAround: options.allAround,
      skyline: options.skyline,
    };
    this.traffic.update(
      frame,
      blend,
      origin,
      viewer,
      options.brakeLights === 'scenario' ? undefined : options.brakeLights,
    );
    for (const trace of traces) trace.update(frame.time, origin);
    this.markers.update(frame.markers, frame.lesson?.hold ?? 0, { eye, forward }, origin, seconds);
  }

  /** A rig may have a real vehicle in its place. */
  showRidden(isShown: boolean): void {
    this.vehicles[0].model.mesh.visible = isShown;
    if (this.cockpit) this.cockpit.visible = isShown;
  }

  private showRigging(isOn: boolean, { camera }: Frame, blend: number, eye: THREE.Vector3): void {
    if (isOn && !this.rigging) {
      this.rigging = new Rigging(this.vehicles[0].model);
      this.root.add(this.rigging);
    }
    if (!this.rigging) return;
    this.rigging.visible = isOn;
    const [before, now] = [camera.previous, camera.current].map(({ rotation }) => new THREE.Quaternion(...rotation));
    if (isOn) this.rigging.update(eye, before.slerp(now, blend), camera.mode !== 'rider');
  }

  dispose(): void {
    this.rigging?.release();
    for (const { model } of this.vehicles) model.dispose();
    this.cockpit?.release();
    this.markers.release();
    this.props.release();
    this.traffic.release();
    this.root.removeFromParent().traverse((object) => {
      if (!(object instanceof THREE.Mesh)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
  }
}
