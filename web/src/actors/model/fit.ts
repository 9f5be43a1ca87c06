// Stretches a look onto a vehicle whose wheels, or whose driver, are not where the look expects them.

import * as THREE from 'three';
import type { Cockpit } from '../../generated/types/Cockpit';
import type { Outline } from '../../generated/types/Outline';
import type { Stance } from '../../generated/types/Stance';
import { point, vec } from './shapes';

/** Moves a point of the design frame, in place. */
export type Fit = (p: THREE.Vector3) => THREE.Vector3;

export const UNCHANGED: Fit = (p) => p;

/** Where a look's driver is put, with all that they touch and look at. */
export interface Seating {
  /** -1 if the vehicle is driven from the other side, so that the look is mirrored. */
  side: number;
  /** After any mirroring, m. */
  shift: THREE.Vector3;
}

/** How far the driver's surroundings keep their shape: behind and ahead of the eye, beside it, and below it, m. */
const [BEHIND, AHEAD, BESIDE, BELOW] = [0.45, 0.95, 0.24, 0.5];

/** 0 up to `from`, 1 from `to` on. */
const ramp = (value: number, from: number, to: number) => THREE.MathUtils.clamp((value - from) / (to - from), 0, 1);

export function seatingOf({ look, mounts }: Outline): Seating {
  const [drawn, eye] = [look?.cockpit?.eye, mounts.find(({ name }) => name === 'eye')?.at];
  if (!drawn || !eye) return { side: 1, shift: vec(0, 0, 0) };
  const side = drawn[1] * eye[1] < 0 ? -1 : 1;
  return { side, shift: point(eye).sub(vec(drawn[0], side * drawn[1], drawn[2])) };
}

/** Each corner moves with its wheel. The middle, where people sit, stays as it is, or with a cockpit follows the eye. */
export function fitTo(outline: Outline): Fit {
  const { look, wheels } = outline;
  const seating = seatingOf(outline);
  if (!look?.drawn_for || wheels.length === 0) return (p) => p.add(seating.shift);
  const { wheelbase, track, hub_height } = look.drawn_for;
  const hubs = wheels.map((wheel) => wheel.center).sort((a, b) => a[0] - b[0]);
  if (look.cockpit) return aroundCabin(look.drawn_for, look.cockpit, seating, hubs[0], hubs[hubs.length - 1]);
  return (p) => {
    const [x, y, z] = hubs[p.x < 0 ? 0 : hubs.length - 1];
    const endward = ramp(Math.abs(p.x), 0.22 * wheelbase, 0.38 * wheelbase);
    p.x += (x - (Math.sign(p.x) * wheelbase) / 2) * endward;
    p.y += Math.sign(p.y) * (Math.abs(y) - track / 2) * ramp(Math.abs(p.y), 0.25 * track, 0.38 * track);
    p.z += (z - hub_height) * endward * (1 - ramp(p.z, 1.4 * hub_height, 5 * hub_height));
    return p;
  };
}

function aroundCabin(stance: Stance, { eye }: Cockpit, { side, shift }: Seating, rear: number[], front: number[]): Fit {
  const [axle, halfTrack, hub] = [stance.wheelbase / 2, stance.track / 2, stance.hub_height];
  const [seat, aside] = [Math.abs(eye[1]), shift.y * side * Math.sign(eye[1])];
  const lengthwise = stretch([-axle, rear[0]], [eye[0] - BEHIND, eye[0] + AHEAD], shift.x, [axle, front[0]]);
  const [rearward, forward] = [rear, front].map(([, y]) =>
    stretch([0, 0], [seat - BESIDE, seat + BESIDE], aside, [halfTrack, Math.abs(y)]),
  );
  return (p) => {
    const ahead = ramp(p.x, -axle, axle);
    const raised = THREE.MathUtils.lerp(rear[2], front[2], ahead) - hub;
    // A larger wheel's top rises twice as far as its hub, and the fender must stay over it.
    const endward = ramp(Math.abs(p.x), 0.5 * axle, 0.9 * axle);
    const fender = Math.max(2 * raised - shift.z, 0) * endward * (1 - ramp(p.z, eye[2] - 0.1, eye[2] + 0.25));
    const y = THREE.MathUtils.lerp(rearward(Math.abs(p.y)), forward(Math.abs(p.y)), ahead);
    const rise = THREE.MathUtils.lerp(raised, shift.z + fender, ramp(p.z, hub, Math.max(eye[2] - BELOW, 2 * hub)));
    return p.set(lengthwise(p.x), Math.sign(p.y) * y, p.z + rise);
  };
}

type Pair = [number, number];

/** Takes each end from its first number to its second, and moves a `rigid` span between them by `shift`, if it has room. */
function stretch(low: Pair, rigid: Pair, shift: number, high: Pair): (value: number) => number {
  const { clamp, lerp, mapLinear } = THREE.MathUtils;
  const within = (value: number, end: number) =>
    clamp(value, lerp(low[end], high[end], 0.02), lerp(low[end], high[end], 0.98));
  const knots = [low, ...rigid.map((at) => [within(at, 0), within(at + shift, 1)]), high];
  return (value) => {
    const next = knots.findIndex(([from]) => value < from);
    if (next <= 0) return value + (next === 0 ? low[1] - low[0] : high[1] - high[0]);
    return mapLinear(value, knots[next - 1][0], knots[next][0], knots[next - 1][1], knots[next][1]);
  };
}
