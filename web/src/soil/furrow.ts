// Follows one wheel over the ground: lays its rut, and throws its dust.

import * as THREE from 'three';
import { grousersOf } from '../actors/model/rover-wheel';
import { point, vec } from '../actors/model/shapes';
import { LONGEST_GAP } from '../actors/particles';
import type { Frame } from '../generated/types/Frame';
import type { Outline } from '../generated/types/Outline';
import type { OutlineWheel } from '../generated/types/OutlineWheel';
import type { SurfaceLook } from '../generated/types/SurfaceLook';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { WheelFrame } from '../generated/types/WheelFrame';
import { type Dust, grainsPerSecond, launch } from './dust';
import type { Cut, Ruts } from './ruts';

export interface Ground {
  ruts: Ruts;
  dust: Dust;
  surfaces: SurfaceLook[];
  density: number;
}

/** The length of a piece of rut, m. */
const STRIDE = 0.3;
/** Meters between the marks of a knobby tire. */
const LUG_PITCH = 0.125;

export class Furrow {
  /** The cuts from the last one that was laid to just ahead of the wheel. */
  end: Cut[] = [];
  private last?: { at: THREE.Vector3; time: number; speed: number };
  private laid?: Cut;
  /** The deepest that the wheel has been since then, m. */
  private deepest = 0;
  /** Meters between the marks of its tread; 0 if it leaves none. */
  private readonly pitch: number;

  constructor(
    { look }: Outline,
    private readonly size: OutlineWheel,
  ) {
    const { count } = grousersOf(size, look?.wheels);
    this.pitch = count > 0 ? (2 * Math.PI * size.radius) / count : look?.wheels?.tread === 'knobby' ? LUG_PITCH : 0;
  }

  /** `leftward` is a unit vector along the ground. */
  follow(ground: Ground, frame: Frame, vehicle: VehicleFrame, wheel: WheelFrame, leftward: THREE.Vector3): void {
    const { last } = this;
    const { time } = frame;
    if (last?.time === time) return;
    const up = vec(leftward.y, -leftward.x, 0).cross(leftward).normalize();
    // The patch is on the rut's floor, and the ground is drawn undisturbed.
    const [at, velocity] = [point(wheel.point).addScaledVector(up, wheel.sinkage), point(vehicle.velocity)];
    this.last = { at, time, speed: velocity.length() };
    const elapsed = time - (last?.time ?? time);
    const farthest = Math.min(0.5 + 2 * elapsed * Math.max(velocity.length(), last?.speed ?? 0), 6);
    const jumped = !last || elapsed < 0 || at.distanceTo(last.at) > farthest;
    const surface = ground.surfaces[wheel.surface];
    const isSunk = wheel.touching && wheel.sinkage > 0 && surface;
    if (jumped || !isSunk) {
      if (this.end.length > 1 && this.end[0] !== this.end[1])
        ground.ruts.lay(this.end[0], this.end[1], last?.time ?? time);
      [this.laid, this.end, this.deepest] = [undefined, [], 0];
    }
    const rim = velocity.length() + wheel.slip_speed;
    if (isSunk) this.plow(ground.ruts, at, wheel.sinkage, wheel.slip_speed / (rim + 0.02), surface, leftward, time);
    if (jumped || !wheel.touching || frame.outdoors.has_air || !surface) return;

    const span = Math.min(elapsed, LONGEST_GAP);
    const rate = grainsPerSecond(frame.outdoors.dust[wheel.surface] ?? 0, velocity.length(), wheel.slip_speed);
    const count = Math.floor(rate * ground.density * span + Math.random());
    // A spinning wheel throws soil against the ground's push on it, and a rolling one leaves it behind.
    const forward = wheel.slip_speed > velocity.length() ? point(wheel.force) : velocity.clone();
    forward.projectOnPlane(up).normalize();
    for (let i = 0; i < count; i++) {
      const ago = span * Math.random();
      const under = at.clone().lerp(last.at, ago / elapsed);
      const grain = launch({ under, forward, up, velocity, rim, ...this.size }, frame.outdoors.gravity);
      ground.dust.emit(grain, time - ago, surface.color);
    }
  }

  private plow(
    ruts: Ruts,
    at: THREE.Vector3,
    depth: number,
    slip: number,
    { color }: SurfaceLook,
    leftward: THREE.Vector3,
    time: number,
  ): void {
    const { laid, size } = this;
    this.deepest = Math.max(this.deepest, depth);
    const way = laid ? at.clone().sub(laid.center) : vec(0, 0, 0);
    const moved = Math.hypot(way.x, way.y);
    const up = vec(leftward.y, -leftward.x, 0).cross(leftward);
    const left = moved > 0.08 ? up.clone().cross(way).normalize() : (laid?.left ?? leftward).clone();
    // Backing up must not twist the strip.
    if (laid && left.dot(laid.left) < 0) left.negate();
    const cut: Cut = {
      center: at,
      left,
      half: 0.5 * size.width + 0.25 * this.deepest,
      depth: this.deepest,
      marks: laid && this.pitch > 0 ? laid.marks + moved / this.pitch : 0,
      sharpness: this.pitch > 0 ? 1 - THREE.MathUtils.smoothstep(slip, 0.45, 0.95) : 0,
      color,
      alpha: 1,
    };
    const chord = Math.sqrt(2 * size.radius * depth) + 0.06;
    const ahead = left.clone().cross(up).setLength(chord);
    if (ahead.dot(way) < 0) ahead.negate();
    const beyond = (side: number): Cut => ({ ...cut, center: at.clone().addScaledVector(ahead, side), alpha: 0 });
    if (!laid || moved >= STRIDE) {
      ruts.lay(laid ?? beyond(-1), cut, time);
      [this.laid, this.deepest] = [cut, depth];
    }
    this.end = [this.laid ?? cut, cut, beyond(1)];
  }
}
