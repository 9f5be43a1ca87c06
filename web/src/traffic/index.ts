// Draws a frame's road users: one instanced mesh for each model, in a near and a far form.

import * as THREE from 'three';
import { type Detail, vec } from '../actors/model/shapes';
import type { Frame } from '../generated/types/Frame';
import type { UserFrame } from '../generated/types/UserFrame';
import type { Skyline } from '../view/skyline';
import type { Tier } from '../view/tiers';
import { Batch } from './batch';
import { Kit } from './kit';
import { type BrakeLights, glowAround, type Lamps, lampsOf } from './lamps';
import { clothes, modelOf, paintwork } from './looks';
import { Halos, patches } from './marks';
import { TrafficMaterial } from './material';
import { BICYCLE, bicycle, pedaling, person, STATURE, type Stance, sprawling, WEARS, walking } from './people';
import { DESIGNS, type Design } from './vehicles';

/**
 * Vehicles have their near form within `near` and are drawn to `sight`, m, and people to a share of each. The nearest get
 * it for as long as the `triangles` last. `patch` is the darkness under each, 0 to 1.
 */
const TIERS = {
  low: { detail: 0, near: 34, sight: 260, triangles: 7000, patch: 0.55 },
  medium: { detail: 1, near: 70, sight: 380, triangles: 45_000, patch: 0.4 },
  high: { detail: 2, near: 110, sight: 450, triangles: 85_000, patch: 0.32 },
} satisfies Record<Tier, { detail: Detail; near: number; sight: number; triangles: number; patch: number }>;
/** They leave this share of the triangles to `spare` for vehicles. */
const PEOPLE = { near: 0.5, sight: 0.35, spare: 0.45 };
/** The cosine of the angle off the camera's axis beyond which nothing is in the picture. */
const IN_VIEW = 0.35;
/** Out of the picture, users are drawn within this range for their shadows, m, and for mirrors within these shares of `sight` and `near`. */
const AROUND = { shadows: 18, mirrors: 0.28, near: 0.35 };
/** A user comes out from behind a building this early, m, since the eye has moved on. One this far below it may be in a tunnel. */
const [EARLY, BELOW] = [2, 3];
/** A stride of two steps, as a share of a person's height, and the way of a turn of the pedals, m. */
const STRIDE = 0.76;
const GEARING = 4.6;
/** A braking car's nose dips by up to this much, rad. */
const DIVE = 0.018;

/** Its length is from lamp to lamp. */
const CYCLE: Design = {
  size: [0.9, 0.6, STATURE],
  radius: BICYCLE.radius,
  wheelbase: 0,
  head: [0, 0.86],
  tail: [0, 0.8],
};
const BUILDERS = { person, bicycle };
type Model = keyof typeof DESIGNS | keyof typeof BUILDERS;
const NUMBERS = { paints: 4, legs: 4, arms: 4, options: 1 };

/** Where the camera is drawn, and which way it looks. */
export interface Viewer {
  eye: THREE.Vector3;
  forward: THREE.Vector3;
  hasMirrors: boolean;
  allAround?: boolean;
  /** Of the last frame. */
  skyline?: Skyline;
}

/** A user as it is drawn in this frame. */
interface Seen {
  user: UserFrame;
  position: THREE.Vector3;
  range: number;
  /** Where only a mirror can show it. */
  isBehind: boolean;
}

const [place, local] = [new THREE.Matrix4(), new THREE.Matrix4()];
const [rotation, turn] = [new THREE.Quaternion(), new THREE.Quaternion()];
const [scale, heading, sightLine] = [vec(0, 0, 0), vec(0, 0, 0), vec(0, 0, 0)];
const [Y, Z] = [vec(0, 1, 0), vec(0, 0, 1)];

const isSmall = ({ kind }: UserFrame) => kind === 'pedestrian' || kind === 'bicyclist' || kind === 'motorcycle';
const shown = ({ brightness, extent, flash, lights }: Lamps) => [brightness, extent, flash, lights];

export class Traffic extends THREE.Group {
  private readonly material = new TrafficMaterial();
  /** Each is built when it is first needed. */
  private readonly batches = new Map<string, Batch<keyof typeof NUMBERS>>();
  private readonly patches = patches();
  private readonly halos = new Halos();
  private readonly settings: (typeof TIERS)[Tier];
  /** What is left of this frame's triangles for near forms. */
  private allowance = 0;

  constructor(tier: Tier) {
    super();
    this.settings = TIERS[tier];
    this.add(this.patches, this.halos);
  }

  /** Draws at world minus `origin`. `style` overrides the scenario's brake lights. */
  update(frame: Frame, blend: number, origin: THREE.Vector3, viewer: Viewer, style?: BrakeLights): void {
    for (const batch of this.meshes()) batch.count = batch.behind = 0;
    this.allowance = this.settings.triangles;
    for (const seen of this.inSight(frame, blend, origin, viewer)) {
      const { previous, current } = seen.user;
      rotation.fromArray(previous, 3).slerp(turn.fromArray(current, 3), blend).normalize();
      const travel = previous[7] + (current[7] - previous[7]) * blend;
      const { darkness, needs_lights, extinction } = frame.outdoors;
      const lamps = lampsOf(seen.user, style ?? frame.traffic.brake_lights, frame.time, needs_lights);
      const clear = Math.exp(-0.5 * seen.range * extinction);
      this.shade(seen, clear * clear);
      const design = isSmall(seen.user)
        ? this.putPerson(seen, travel, lamps, frame)
        : this.putVehicle(seen, travel, lamps);
      const facing = heading
        .set(1, 0, 0)
        .applyQuaternion(rotation)
        .dot(sightLine.subVectors(viewer.eye, seen.position));
      if (design) glowAround(this.halos, place, design, lamps, facing / seen.range, { darkness, clear });
      if (seen.isBehind) for (const batch of this.meshes()) batch.behind = batch.count;
    }
    for (const batch of this.meshes()) batch.flush();
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    for (const batch of this.meshes()) batch.dispose();
  }

  private meshes() {
    return [...this.batches.values(), this.patches, this.halos];
  }

  /** Those behind first, and then the nearest. */
  private inSight(
    { traffic }: Frame,
    blend: number,
    origin: THREE.Vector3,
    { eye, forward, hasMirrors, allAround, skyline }: Viewer,
  ): Seen[] {
    const [seen, shift] = [[] as Seen[], vec(...traffic.origin).sub(origin)];
    for (const user of traffic.users) {
      const position = vec(0, 0, 0).fromArray(user.previous).lerp(scale.fromArray(user.current), blend).add(shift);
      const range = sightLine.subVectors(position, eye).length() + 1e-3;
      const sight = this.settings.sight * (isSmall(user) ? PEOPLE.sight : 1);
      const around = Math.max(AROUND.shadows, hasMirrors ? AROUND.mirrors * sight : 0);
      const isBehind = sightLine.dot(forward) < IN_VIEW * range;
      if (range >= (isBehind && !allAround ? around : sight)) continue;
      const [x, y, top] = [position.x + origin.x, position.y + origin.y, position.z + origin.z + user.size[2]];
      const half = user.size[0] / 2 + EARLY;
      if (sightLine.z > -BELOW && skyline?.hides(x - half, y - half, x + half, y + half, top)) continue;
      seen.push({ user, position, range, isBehind });
    }
    return seen.sort((a, b) => Number(b.isBehind) - Number(a.isBehind) || a.range - b.range);
  }

  /** Leaves its matrix in `place`. */
  private putVehicle({ user, position, range, isBehind }: Seen, travel: number, lamps: Lamps) {
    const isFar = range > (isBehind ? AROUND.near : 1) * this.settings.near || this.allowance < 0;
    // From afar one car stands for all.
    const model = isFar && user.kind === 'car' ? 'hatchback' : modelOf(user);
    const design = DESIGNS[model];
    const dive = user.is_hit ? 0 : DIVE * user.brake * Math.min(1, Math.hypot(...user.velocity)) * (4 / user.size[0]);
    scale.fromArray(user.size).divide(vec(...design.size));
    place.compose(position, turn.setFromAxisAngle(Y, dive).premultiply(rotation), scale);
    const steering = THREE.MathUtils.clamp(Math.atan(user.curvature * design.wheelbase), -0.6, 0.6);
    const spin = -(travel / (design.radius * scale.z)) % (2 * Math.PI);
    this.batch(model, isFar).put(place, { ...paintwork(user), legs: [spin, steering, 0, 0], arms: shown(lamps) });
    return design;
  }

  /** Gives the design of their bicycle, if they have one, and leaves its matrix in `place`. */
  private putPerson(
    { user, position, range, isBehind }: Seen,
    travel: number,
    lamps: Lamps,
    { time, outdoors }: Frame,
  ) {
    const near = (isBehind ? AROUND.near : 1) * PEOPLE.near * this.settings.near;
    const isFar = range > near || this.allowance < PEOPLE.spare * this.settings.triangles;
    const [speed, outfit] = [Math.hypot(...user.velocity), clothes(user, outdoors.weather.kind === 'rain')];
    place.compose(position, rotation, scale.setScalar(user.size[2] / STATURE));
    const dress = ({ legs, arms, shift }: Stance) =>
      this.batch('person', isFar).put(local.makeTranslation(shift[0], 0, shift[1]).premultiply(place), {
        ...outfit,
        legs,
        arms,
      });
    if (user.kind === 'pedestrian') {
      const phase = travel / (STRIDE * user.size[2]) + (user.look % 89) / 89;
      dress(user.is_hit ? sprawling(time, speed) : walking(phase, speed, (outfit.options[0] & WEARS.umbrella) > 0));
      return undefined;
    }
    const [spin, crank] = [travel / BICYCLE.radius, (2 * Math.PI * travel) / GEARING].map(
      (angle) => -angle % (2 * Math.PI),
    );
    dress(pedaling(crank, speed));
    // A bicycle has no brake light.
    Object.assign(lamps, { brightness: 0, extent: 0, flash: 0 });
    this.batch('bicycle', isFar).put(place, { ...paintwork(user), legs: [spin, 0, crank, 0], arms: shown(lamps) });
    return CYCLE;
  }

  private shade({ user, position }: Seen, clear: number): void {
    const upright = heading.copy(Z).applyQuaternion(rotation).z;
    if (user.is_hit && (upright < 0.9 || Math.abs(user.velocity[2]) > 1)) return;
    const margin = isSmall(user) ? 0.25 : 0.6;
    local.compose(position, rotation, scale.set(user.size[0] + margin, user.size[1] + margin, 1));
    this.patches.put(local, { strength: [this.settings.patch * clear * (isSmall(user) ? 0.6 : 1.2)] });
  }

  private batch(model: Model, isFar: boolean): Batch<keyof typeof NUMBERS> {
    const key = `${model} ${isFar}`;
    let batch = this.batches.get(key);
    if (!batch) {
      const kit = new Kit(isFar ? 0 : this.settings.detail, isFar);
      (model === 'person' || model === 'bicycle' ? BUILDERS[model] : DESIGNS[model].build)(kit);
      batch = new Batch(kit.build(), this.material, NUMBERS);
      Object.assign(batch, { castShadow: !isFar, receiveShadow: true, customDepthMaterial: this.material.depth });
      this.add(batch);
      this.batches.set(key, batch);
    }
    if (!isFar) this.allowance -= batch.triangles;
    return batch;
  }
}
