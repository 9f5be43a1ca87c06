// What wheels do to loose ground: ruts, and where there is no air, the dust that they throw.
// It belongs to a world and not to a scene, so it outlasts a change of vehicle or of tier.

import * as THREE from 'three';
import { point } from '../actors/model/shapes';
import type { Frame } from '../generated/types/Frame';
import type { Scene } from '../generated/types/Scene';
import type { SurfaceLook } from '../generated/types/SurfaceLook';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { Atmosphere } from '../view/atmosphere';
import type { Tier } from '../view/tiers';
import { Dust } from './dust';
import { Furrow } from './furrow';
import { Ruts } from './ruts';

/** How far ruts show, m, and the grains thrown as a share of the top tier's. */
const SETTINGS = {
  low: { sight: 35, density: 0.35 },
  medium: { sight: 120, density: 0.7 },
  high: { sight: 200, density: 1 },
} as const satisfies Record<Tier, unknown>;

export class Soil extends THREE.Group {
  private readonly ruts: Ruts;
  private readonly dust: Dust;
  private wheels?: { scene: Scene; furrows: Furrow[][] };
  private time = 0;

  constructor(
    atmosphere: Atmosphere,
    private readonly surfaces: SurfaceLook[],
  ) {
    super();
    [this.ruts, this.dust] = [new Ruts(atmosphere), new Dust(atmosphere)];
    this.add(this.ruts, this.dust);
  }

  /** Takes in a frame, drawn or not. A rewind or a debrief only looks back; riding on from there replaces what followed. */
  follow(scene: Scene, frame: Frame, tier: Tier): void {
    if (frame.debrief || frame.rewind?.phase === 'rewinding') return;
    if (frame.time < this.time) for (const part of [this.ruts, this.dust]) part.takeBack(frame.time);
    this.time = frame.time;
    if (this.wheels?.scene !== scene) {
      const furrows = scene.vehicles.map(({ outline }) => outline.wheels.map((it) => new Furrow(outline, it)));
      this.wheels = { scene, furrows };
    }
    const ground = { ruts: this.ruts, dust: this.dust, surfaces: this.surfaces, density: SETTINGS[tier].density };
    for (const [i, vehicle] of frame.vehicles.entries()) {
      const leftward = across(vehicle, scene.vehicles[i]?.outline.wheels ?? []);
      for (const [w, furrow] of this.wheels.furrows[i]?.entries() ?? [])
        furrow.follow(ground, frame, vehicle, vehicle.wheels[w], leftward);
    }
    this.ruts.showEnds(this.wheels.furrows.flat().map((furrow) => furrow.end));
  }

  /** Draws at world minus `origin`, as things were at the frame's time. `height` is the picture's, in pixels. */
  update(frame: Frame, origin: THREE.Vector3, tier: Tier, height: number): void {
    this.position.copy(origin).negate();
    this.ruts.update(frame.time, point(frame.camera.focus), SETTINGS[tier].sight, frame.time >= this.time);
    this.dust.update(frame.time, frame.outdoors.gravity, height);
  }

  /** Pieces of rut that were laid, and grains in flight. */
  stats(): { ruts: number; dust: number } {
    return { ruts: this.ruts.count, dust: this.dust.flying(this.time) };
  }

  dispose(): void {
    this.removeFromParent();
    for (const part of [this.ruts, this.dust]) part.dispose();
  }
}

/** Along the ground from the right wheels to the left ones, unit; level, if they are not on it. */
function across({ wheels, current }: VehicleFrame, outlines: { center: number[] }[]): THREE.Vector3 {
  const [left, right] = [1, -1].map((side) => {
    const own = wheels.filter(({ touching }, i) => touching && side * (outlines[i]?.center[1] ?? 0) > 0.05);
    return own.reduce((sum, wheel) => sum.addScaledVector(point(wheel.point), 1 / own.length), new THREE.Vector3());
  });
  const level = point([0, 1, 0]).applyQuaternion(new THREE.Quaternion().fromArray(current[0].rotation)).setZ(0);
  if (left.lengthSq() === 0 || right.lengthSq() === 0) return level.normalize();
  return left.sub(right).normalize();
}
