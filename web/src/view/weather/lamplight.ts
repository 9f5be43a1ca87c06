// Every lamp of a frame: what it lights, and how it glows in the air and on the road.

import * as THREE from 'three';
import type { BeamTable } from '../../generated/types/BeamTable';
import type { Frame } from '../../generated/types/Frame';
import { byteMap } from '../shading';
import type { Rgb } from '../sunlight';
import type { Tier } from '../tiers';
import { Glows } from './glows';
import { LAMP_HEIGHT, MOST_BEAMS, outside, WEATHER_UNIFORMS } from './outside';
import type { Sight } from './sight';
import type { Signals } from './signals';
import { StreetLamps } from './street-lamps';
import type { VehicleLamps } from './vehicle-lamps';

/** What the worker knows of a world's lamps. */
export interface LampData {
  table: BeamTable;
  posts: Float64Array;
}

/** How many other vehicles light the road, and how many lamps of each sort have a halo, a reflection and a cone. */
const BUDGETS = {
  low: { beams: 1, halos: 30, streaks: 8, cones: 0 },
  medium: { beams: 4, halos: 80, streaks: 24, cones: 8 },
  high: { beams: MOST_BEAMS, halos: 140, streaks: 48, cones: 20 },
} satisfies Record<Tier, unknown>;

const SODIUM: Rgb = [1, 0.72, 0.38];
const WHITE: Rgb = [0.95, 0.95, 0.9];
const RED: Rgb = [1, 0.09, 0.05];
/** Of another vehicle's two low beams, cd. */
const LOW_BEAMS = 26_000;
/** Street lamps come on over this range of darkness. */
const LIGHTING_UP = [0.08, 0.16] as const;

const { smoothstep } = THREE.MathUtils;

/** Where the camera is in the world, which way it looks, and the floating origin. */
export interface Viewer {
  eye: THREE.Vector3;
  forward: THREE.Vector3;
  origin: THREE.Vector3;
  tier: Tier;
}

/** How lamps show, each 0 to 1: against the daylight, in thick air, and in the road. */
export interface Air {
  strength: number;
  thick: number;
  shine: number;
}

export class Lamplight {
  readonly glows = new Glows();
  readonly street: StreetLamps;
  private readonly beamMap: THREE.Texture;
  private readonly table: BeamTable;

  constructor(
    { table, posts }: LampData,
    private readonly sight: Sight,
    private readonly signals: Signals,
  ) {
    this.table = table;
    this.street = new StreetLamps(posts);
    this.beamMap = byteMap(Uint8Array.from(table.samples), table.side, THREE.RGFormat);
    outside.beamSpread.fromArray(table.spread);
  }

  /** `vehicles` begins with the ridden one. */
  update(frame: Frame, vehicles: VehicleLamps[], viewer: Viewer): void {
    const { eye, origin, tier } = viewer;
    const { darkness, extinction } = frame.outdoors;
    const [ridden] = frame.vehicles;
    const under = ridden.wheels.filter((it) => it.touching).map((it) => it.point[2]);
    this.glows.begin(Math.min(...under, frame.camera.focus[2] - 0.5) - origin.z);
    const isLit = darkness > LIGHTING_UP[0];
    WEATHER_UNIFORMS.beamMap.value = this.beamMap;
    WEATHER_UNIFORMS.lampMap.value = isLit ? this.street.map : null;
    this.aimOwn(vehicles[0], ridden.dash.lights.keeps_left, origin);

    // Those ahead count for more than those behind.
    const remoteness = ({ heads }: VehicleLamps) =>
      heads[0].distanceTo(eye) - 0.5 * heads[0].clone().sub(eye).dot(viewer.forward);
    const others = vehicles.slice(1).filter((it) => it.beam > 0);
    const ranked = others.map((it) => ({ it, rank: remoteness(it) })).sort((a, b) => a.rank - b.rank);
    const budget = BUDGETS[tier];
    outside.beamCount = darkness > 0.1 ? Math.min(ranked.length, budget.beams) : 0;
    for (const [i, { it, rank }] of ranked.slice(0, outside.beamCount).entries()) {
      // Each fades out as the next in line is about to take its place.
      const share = smoothstep((ranked[budget.beams]?.rank ?? Infinity) - rank, 0, 6);
      const from = middleOf(it.heads).sub(origin);
      WEATHER_UNIFORMS.beamFroms.value[i].set(from.x, from.y, from.z, (LOW_BEAMS / 2) * it.heads.length * share);
      WEATHER_UNIFORMS.beamAims.value[i].set(1, 0, 0).applyQuaternion(it.turn);
    }

    const thick = extinction / (extinction + 0.006);
    const shine = outside.wet + 0.7 * outside.ice;
    const air = { strength: 0.35 + 0.65 * darkness, thick, shine };
    if (darkness > 0.1 || shine > 0) this.signals.glow(this.glows, frame.signal_time, viewer, air);
    const glowing = [vehicles[0], ...ranked.slice(0, budget.halos / 2).map(({ it }) => it)];
    for (const [i, lamps] of glowing.entries()) {
      if (i === 0 && (lamps.beam === 0 || frame.camera.mode === 'rider')) continue;
      this.glowOn(lamps, viewer, i <= budget.streaks / 2 ? air : { ...air, shine: 0 });
    }
    if (!isLit) return;
    this.street.update(eye, origin);
    this.glowOnStreet(viewer, { ...air, strength: air.strength * smoothstep(darkness, ...LIGHTING_UP) });
  }

  dispose(): void {
    WEATHER_UNIFORMS.beamMap.value = WEATHER_UNIFORMS.lampMap.value = null;
    for (const map of [this.beamMap, this.street.map]) map.dispose();
  }

  private aimOwn({ heads, turn, beam }: VehicleLamps, keepsLeft: boolean, origin: THREE.Vector3): void {
    const axes = new THREE.Matrix4().makeRotationFromQuaternion(turn.clone().invert());
    outside.beamFrom.copy(middleOf(heads)).sub(origin);
    outside.beamAxes.setFromMatrix4(axes.premultiply(new THREE.Matrix4().makeScale(1, keepsLeft ? -1 : 1, 1)));
    outside.beamPeaks.set(Number(beam === 1), Number(beam === 2)).multiplyScalar(heads.length * this.table.peak);
  }

  private glowOn(lamps: VehicleLamps, { eye, origin }: Viewer, { strength, thick, shine }: Air): void {
    const { heads, tails, heights, braking, beam } = lamps;
    const aim = new THREE.Vector3(1, 0, 0).applyQuaternion(lamps.turn);
    const facing = eye.clone().sub(heads[0]).normalize().dot(aim);
    const isFront = facing > 0;
    const amount = isFront
      ? smoothstep(facing, 0.05, 0.95) * (0.7 + 0.3 * beam)
      : smoothstep(-facing, 0.1, 0.7) * (0.6 + 0.5 * braking);
    const [shown, height, color] = isFront ? [heads, heights[0], WHITE] : [tails, heights[1], RED];
    const radius = (isFront ? 0.45 + 0.5 * amount * amount : 0.42 + 0.2 * braking) * (1 + thick);
    const seen = shine > 0 ? this.sight.of(lamps.name, shown[0]) : 0;
    for (const lamp of shown) {
      const at = lamp.clone().sub(origin);
      if (lamps.needsHalos) this.glows.put('halo', at, height, radius, color, strength * amount);
      this.glows.put('streak', at, height, 0.22, color, strength * amount * shine * seen * (isFront ? 0.8 : 0.6));
    }
  }

  private glowOnStreet({ eye, forward, origin, tier }: Viewer, { strength, thick, shine }: Air): void {
    const { halos, streaks, cones } = BUDGETS[tier];
    const ray = new THREE.Vector3();
    const ahead = this.street.near.filter(({ at }) => ray.subVectors(at, eye).dot(forward) > 0.4 * ray.length());
    for (const [i, { id, at: bulb }] of ahead.slice(0, halos).entries()) {
      const at = bulb.clone().sub(origin);
      const fading = (most: number) => strength * Math.min((4 * (most - i)) / most, 1);
      this.glows.put('halo', at, LAMP_HEIGHT, 1.7 * (1 + 1.3 * thick), SODIUM, fading(halos));
      if (i < cones) this.glows.put('cone', at, LAMP_HEIGHT, 5.5, SODIUM, 0.4 * thick * fading(cones));
      if (i >= streaks || shine === 0) continue;
      const seen = this.sight.of(`lamp ${id}`, bulb);
      this.glows.put('streak', at, LAMP_HEIGHT, 0.8, SODIUM, 0.75 * shine * seen * fading(streaks));
    }
  }
}

const middleOf = (points: THREE.Vector3[]) => points[0].clone().lerp(points[points.length - 1], 0.5);
