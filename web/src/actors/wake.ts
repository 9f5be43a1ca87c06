// What one wheel leaves behind: its track, dust, thrown dirt and spray.

import * as THREE from 'three';
import type { OutdoorsFrame } from '../generated/types/OutdoorsFrame';
import type { OutlineWheel } from '../generated/types/OutlineWheel';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { WheelFrame } from '../generated/types/WheelFrame';
import { type Ground, inWeather } from './grounds';
import { isCentered } from './model/crowned-wheel';
import { point, vec } from './model/shapes';
import { LONGEST_GAP, type Particles, scatter } from './particles';
import { ink } from './strokes';
import type { Rung, Tracks } from './tracks';

const { randFloat, smoothstep } = THREE.MathUtils;

const SPRAY = ink(0xf0fafc);
/** Meters between the lugs of a print. */
const LUG_PITCH = 0.125;

/** What all wheels share. */
export interface Traces {
  particles: Particles;
  tracks: Tracks;
  /** By surface index. */
  grounds: Ground[];
  /** Particles made, as a share of the top tier's. */
  density: number;
  /** The length of a piece of track, m. */
  stride: number;
  outdoors?: OutdoorsFrame;
}

export class Wake {
  private last: { at: THREE.Vector3; time: number; wetness: number } | null = null;
  private rung: Rung | null = null;

  constructor(
    private readonly traces: Traces,
    private readonly size: OutlineWheel,
    private readonly hasLugs: boolean,
  ) {}

  /** `at` is the contact patch as it is drawn, in the world frame. */
  update(vehicle: VehicleFrame, wheel: WheelFrame, at: THREE.Vector3, time: number): void {
    const { last } = this;
    if (last?.time === time) return;
    // 0 dry, 1 wading, 2 in over the hub. Each step up is a plunge.
    const wetness = Math.min(Math.ceil(wheel.water_depth / this.size.radius), 2);
    this.last = { at, time, wetness };
    const velocity = point(vehicle.velocity);
    const elapsed = time - (last?.time ?? time);
    const jumped =
      !last || elapsed < 0 || elapsed > LONGEST_GAP || at.distanceTo(last.at) > 1 + 2 * velocity.length() * elapsed;
    if (jumped || !wheel.touching || wheel.water_depth > 0 || wheel.sinkage > 0) this.rung = null;
    if (jumped) return;

    const ground = inWeather(this.traces.grounds[wheel.surface], this.traces.outdoors?.weather.kind);
    // On pavement a tire at its limit marks faintly; it takes a fast slide to lay black rubber.
    const rubbing = ground?.softness === 0 ? 0.25 + 0.75 * smoothstep(wheel.slip_speed, 1, 7) : 1;
    const sliding = smoothstep(wheel.grip_used, 0.92, 1) * rubbing;
    // Particles are spread over the way and the time since the last frame, so that slow frames leave no clumps.
    const repeat = (perSecond: number, emit: (from: THREE.Vector3, born: number) => void) => {
      const count = Math.floor(perSecond * this.traces.density * elapsed + Math.random());
      for (let i = 1; i <= count; i++) emit(last.at.clone().lerp(at, i / count), time - elapsed * (1 - i / count));
    };
    if (wetness > last.wetness) this.plunge(vec(0, 0, wheel.water_depth).add(at), velocity, time);
    if (wheel.water_depth > 0) this.splash(wheel.water_depth, velocity, repeat);
    else if (wheel.touching && ground) {
      // Ruts, and dust that has no air to hang in, are the soil's to draw.
      if (!(wheel.sinkage > 0)) this.print(vehicle, at, ground, sliding, time);
      if (this.traces.outdoors?.has_air === false) return;
      if (ground.isWet) this.spray(wheel, ground, velocity, repeat);
      else this.raise(wheel, ground, sliding, velocity, repeat);
    }
  }

  private print(vehicle: VehicleFrame, at: THREE.Vector3, ground: Ground, sliding: number, time: number): void {
    const { rung, traces } = this;
    const way = rung ? at.clone().sub(rung.center) : point(vehicle.velocity);
    if (rung && way.length() < traces.stride) return;
    // A wheel that leans prints with its crown alone, and its vehicle says nothing of how the ground lies.
    const [up, leans] = [vec(0, 0, 1), isCentered(this.size)];
    if (!leans) up.applyQuaternion(new THREE.Quaternion().fromArray(vehicle.current[0].rotation));
    const [rolled, slid] = ground.isWet ? [0.1, 0.25] : [ground.softness, ground.softness > 0 ? 0.55 : 0.9];
    this.rung = {
      center: at,
      half: up.cross(way).setLength((leans && !this.hasLugs ? 0.3 : 0.55) * this.size.width),
      lugs: rung ? rung.lugs + way.length() / LUG_PITCH : 0,
      smear: this.hasLugs ? sliding : 1,
      color: ground.mark,
      alpha: rung ? THREE.MathUtils.lerp(rolled, slid, sliding) : 0,
    };
    if (rung && rung.alpha + this.rung.alpha > 0) traces.tracks.lay(rung, this.rung, time);
  }

  private raise(wheel: WheelFrame, ground: Ground, sliding: number, velocity: THREE.Vector3, repeat: Repeat): void {
    const { particles, density, outdoors } = this.traces;
    // A tire at its limit raises some; one that spins or skids fast raises much more.
    const slip =
      ground.softness > 0
        ? 0.45 * sliding + smoothstep(wheel.slip_speed, 0.5, 6)
        : sliding * smoothstep(wheel.slip_speed, 3, 12);
    const dusty = ground.softness > 0 && ground.usual > 0 ? (outdoors?.dust[wheel.surface] ?? 1) / ground.usual : 1;
    const amount = Math.min(
      1.6,
      dusty * (ground.rolling * smoothstep(velocity.length(), 1, 11) + ground.sliding * slip),
    );
    // The ground is pushed the other way than the tire is.
    const kick = point(wheel.force)
      .setZ(0)
      .setLength(-3.5 * sliding);
    // Smoke is thicker than dust, and hangs longer.
    const smoky = ground.softness > 0 ? 1 : 1 + 0.6 * slip;
    repeat(28 * smoky * Math.sqrt(amount), (from, born) =>
      particles.emit({
        born,
        life: smoky * randFloat(0.8, 1.7),
        from: from.add(scatter(0.15, 0.08, 0.16)),
        velocity: scatter(1.5, 0.1, 1).addScaledVector(velocity, 0.6).addScaledVector(kick, 0.5),
        radii: [0.12, randFloat(0.35, 0.6) * (0.7 + 0.5 * amount)],
        color: ground.dust,
        alpha: Math.min(0.7, (0.5 * smoky * Math.sqrt(amount)) / density ** 0.3),
        cloud: true,
      }),
    );
    repeat(ground.softness > 0 ? 45 * sliding : 0, (from, born) =>
      particles.emit({
        born,
        life: randFloat(0.35, 0.6),
        from,
        velocity: scatter(1.6, 1.4, 3.2).addScaledVector(velocity, 0.6).add(kick),
        radii: [randFloat(0.01, 0.026), 0.012],
        color: ground.lumps,
        alpha: 1,
        cloud: false,
      }),
    );
  }

  /** The mist that a tread lifts off a wet road, and that trails behind it. */
  private spray(wheel: WheelFrame, ground: Ground, velocity: THREE.Vector3, repeat: Repeat): void {
    const { particles, density } = this.traces;
    const fromRolling = ground.rolling * smoothstep(velocity.length(), 3, 25);
    const amount = fromRolling + ground.sliding * smoothstep(wheel.slip_speed, 1, 8);
    repeat(45 * Math.sqrt(amount), (from, born) =>
      particles.emit({
        born,
        life: randFloat(0.4, 0.8),
        from: from.add(scatter(0.2, 0.08, 0.2)),
        velocity: scatter(1.6, 0.3, 1.8).addScaledVector(velocity, randFloat(0.8, 1.05)),
        radii: [0.16, randFloat(0.3, 0.55) * (0.7 + 0.5 * amount)],
        color: ground.dust,
        alpha: Math.min(0.55, (0.42 * Math.sqrt(amount)) / density ** 0.3),
        cloud: true,
      }),
    );
  }

  /** The crown of water that goes up where a wheel comes in. `at` is on the surface. */
  private plunge(at: THREE.Vector3, velocity: THREE.Vector3, born: number): void {
    const { particles, density } = this.traces;
    const force = smoothstep(velocity.length(), 2, 11);
    for (let i = 0; i < 60 * force * density; i++) {
      const cloud = i % 3 === 0;
      particles.emit({
        born,
        life: randFloat(0.7, 1.3),
        from: scatter(0.7, 0, 0.1).add(at),
        velocity: scatter(6, 1, 7)
          .multiplyScalar(0.3 + 0.7 * force)
          .add(velocity.clone().setZ(0).multiplyScalar(randFloat(0.1, 0.6))),
        radii: cloud ? [0.2, randFloat(0.3, 0.55)] : [randFloat(0.03, 0.07), 0.02],
        color: SPRAY,
        alpha: 0.9,
        cloud,
      });
    }
  }

  private splash(depth: number, velocity: THREE.Vector3, repeat: Repeat): void {
    const { particles } = this.traces;
    const speed = Math.min(velocity.length(), 12);
    const amount = smoothstep(speed, 0.3, 5) * (1 - smoothstep(depth, 2 * this.size.radius, 4 * this.size.radius));
    const outward = vec(-velocity.y, velocity.x, 0).multiplyScalar(0.22 * Math.sign(this.size.center[1]));
    for (const cloud of [true, false]) {
      repeat((cloud ? 26 : 80) * amount, (from, born) =>
        particles.emit({
          born,
          life: randFloat(0.45, 0.8),
          from: from.add(scatter(0.3, depth, depth + 0.05)),
          velocity: scatter(1.6, 0.6, 1.2 + 0.3 * speed)
            .addScaledVector(velocity, 0.55)
            .add(outward),
          radii: cloud ? [0.12, randFloat(0.25, 0.45)] : [randFloat(0.015, 0.04), 0.012],
          color: SPRAY,
          alpha: 0.85,
          cloud,
        }),
      );
    }
  }
}

/** Calls `emit` at a rate, with the place and the time of each birth. */
type Repeat = (perSecond: number, emit: (from: THREE.Vector3, born: number) => void) => void;
