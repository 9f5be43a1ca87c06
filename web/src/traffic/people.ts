// A person and a bicycle, and the angles at which that person walks, pedals or lies.

import * as THREE from 'three';
import { ball, bands, circle, lathe, sweep, vec } from '../actors/model/shapes';
import { footfall, haste, sag } from './gait';
import { ALLOY, type Finish, HEAD, JOINT, type Kit, ROLE, TAIL, TRIM } from './kit';

/** Of the figure as it is drawn, m. */
export const STATURE = 1.75;
export const HIP = 0.92;
export const SHOULDER = 1.42;
const [KNEE, ANKLE, ELBOW, WRIST] = [0.5, 0.08, 1.13, 0.85];
export const WEARS = { longHair: 1, coat: 2, backpack: 4, helmet: 8, umbrella: 16, bag: 32 };

/** The bicycle, seen from the side, m. */
export const BICYCLE = {
  radius: 0.34,
  hub: 0.54,
  bracket: [-0.1, 0.29],
  crank: 0.16,
  seat: [-0.3, 0.97],
  grip: [0.27, 1.06],
};
/** A rider's trunk, forward from upright, rad. */
const STOOP = 0.45;

const [TOP, LEGS, SKIN, HAIR] = [ROLE.first, ROLE.second, ROLE.third, ROLE.fourth].map((role) => ({
  role,
  gloss: 0.08,
}));

export function person(kit: Kit): void {
  const sides = kit.isFar ? 4 : [5, 7, 9][kit.detail];
  /** Through slices, each a height, a half depth and a half width. */
  const solid = (y: number, slices: number[][], around = sides) => {
    const ring = ([z, depth, width = depth]: number[]) =>
      circle(around, (cos, sin) => vec(depth * cos, y + width * sin, z));
    return bands((kit.isFar ? [slices[1], slices.at(-2) ?? []] : slices).map(ring), [])[0];
  };
  const on = (joint: number, z: number, finish: Finish): Finish => ({ ...finish, joint, pivot: vec(0, 0, z) });
  const trunk = (finish: Finish, option = 0) => ({ ...on(JOINT.trunk, HIP, finish), option });
  const lump = (at: number[], size: number[], finish: Finish) =>
    kit.add(ball(size, kit.detail ? 1 : 0).translate(at[0], at[1], at[2]), finish);

  kit.pair(
    solid(0.09, [
      [KNEE - 0.05, 0.035],
      [KNEE, 0.064],
      [HIP - 0.05, 0.09],
      [HIP + 0.05, 0.06],
    ]),
    on(JOINT.thigh, HIP, LEGS),
  );
  kit.pair(
    solid(0.09, [
      [ANKLE - 0.02, 0.04],
      [ANKLE, 0.046],
      [KNEE - 0.12, 0.062],
      [KNEE, 0.06],
      [KNEE + 0.04, 0.035],
    ]),
    on(JOINT.shin, KNEE, LEGS),
  );
  kit.pair(
    solid(0.22, [
      [ELBOW - 0.035, 0.025],
      [ELBOW, 0.046],
      [SHOULDER - 0.035, 0.058],
      [SHOULDER + 0.008, 0.036],
    ]),
    on(JOINT.arm, SHOULDER, TOP),
  );
  kit.pair(
    solid(0.22, [
      [WRIST + 0.03, 0.02],
      [WRIST + 0.04, 0.036],
      [ELBOW, 0.045],
      [ELBOW + 0.03, 0.025],
    ]),
    on(JOINT.forearm, ELBOW, TOP),
  );
  const chest = [
    [0.84, 0.09, 0.14],
    [0.88, 0.122, 0.185],
    [1.08, 0.108, 0.16],
    [1.3, 0.125, 0.19],
    [1.42, 0.1, 0.225],
    [1.49, 0.05, 0.08],
  ];
  kit.add(solid(0, chest, 2 * Math.ceil(0.6 * sides)), trunk(TOP));
  lump([0.015, 0, 1.625], [0.2, 0.18, 0.235], trunk(SKIN));
  lump([-0.025, 0, 1.672], [0.225, 0.21, 0.195], trunk(HAIR));
  const canopy = lathe(
    [
      [0, 0.02],
      [0.5, 0],
      [0.34, 0.15],
      [0, 0.23],
    ],
    8,
  )
    .rotateX(Math.PI / 2)
    .translate(0.1, -0.1, 1.8);
  kit.add(canopy, trunk(TOP, WEARS.umbrella));
  if (kit.isFar) return;

  kit.add(
    sweep([vec(0.25, -0.22, 1.2), vec(0.1, -0.1, 1.85)], () => 0.008, 3),
    trunk(TRIM, WEARS.umbrella),
  );
  kit.box([0.045, 0.09, 0.04], [0.25, 0.095, 0.08], on(JOINT.shin, KNEE, TRIM), kit.detail ? 0.03 : 0);
  kit.pair(ball([0.075, 0.055, 0.11], 0).translate(0, 0.22, WRIST), on(JOINT.forearm, ELBOW, SKIN));
  kit.add(
    sweep([vec(0, 0, 1.46), vec(0.01, 0, 1.56)], () => 0.045, sides),
    trunk(SKIN),
  );
  if (kit.detail > 0) {
    kit.box([0.103, 0.037, 1.635], [0.012, 0.02, 0.024], trunk(TRIM));
    kit.box([0.113, 0, 1.605], [0.025, 0.026, 0.035], trunk(SKIN));
  }
  lump([-0.06, 0, 1.54], [0.16, 0.21, 0.32], trunk(HAIR, WEARS.longHair));
  lump([0, 0, 1.7], [0.28, 0.225, 0.17], trunk({ color: '#f3efe4', gloss: 0.7 }, WEARS.helmet));
  const skirt = [
    [0.61, 0.18, 0.21],
    [0.62, 0.19, 0.22],
    [0.95, 0.13, 0.19],
    [1.06, 0.1, 0.15],
  ];
  kit.add(solid(0, skirt, sides + 3), { ...TOP, option: WEARS.coat });
  kit.box([-0.18, 0, 1.24], [0.15, 0.27, 0.36], trunk(LEGS, WEARS.backpack), 0.05);
  const bag = new THREE.BoxGeometry(0.3, 0.1, 0.28).translate(0, 0.26, WRIST - 0.2);
  kit.add(bag, { ...on(JOINT.forearm, ELBOW, { color: '#c99a5e' }), option: WEARS.bag });
}

export function bicycle(kit: Kit): void {
  const { radius, hub, bracket, crank, seat, grip } = BICYCLE;
  const pipe = (thickness: number, ...points: number[][]) =>
    sweep(
      points.map(([x, z, y = 0]) => vec(x, y, z)),
      () => (kit.isFar ? 1.6 : 1) * thickness,
      kit.isFar ? 3 : 5,
    );
  const frame: Finish = { role: ROLE.first, gloss: 0.75 };
  for (const x of [hub, -hub]) {
    const turning = { joint: JOINT.wheel, pivot: vec(x, 0, radius) };
    const rim = circle(kit.isFar ? 8 : 14 + 4 * kit.detail, (cos, sin) =>
      vec(x + (radius - 0.02) * cos, 0, radius + (radius - 0.02) * sin),
    );
    kit.add(
      sweep(rim, () => (kit.isFar ? 0.035 : 0.023), 4, true),
      TRIM,
    );
    for (let spoke = 0; spoke < (kit.isFar ? 0 : 4); spoke++) {
      const [dx, dz] = [Math.cos, Math.sin].map((of) => (radius - 0.03) * of((Math.PI * spoke) / 4));
      kit.add(pipe(0.004, [x + dx, radius + dz], [x - dx, radius - dz]), { ...ALLOY, ...turning });
    }
  }
  const [lug, crown] = [
    [-0.25, 0.76],
    [0.36, 0.82],
  ];
  for (const ends of [
    [bracket, [seat[0], seat[1] - 0.1]],
    [bracket, crown],
    [lug, crown],
    [lug, [-hub, radius]],
    [bracket, [-hub, radius]],
    [
      [hub, radius],
      [0.3, 1.04],
    ],
  ]) {
    kit.add(pipe(0.018, ...ends), frame);
  }
  kit.box([0.42, 0, 0.86], [0.06, 0.06, 0.06], HEAD);
  kit.box([-0.42, 0, 0.8], [0.03, 0.09, 0.05], TAIL);
  if (kit.isFar) return;
  kit.pair(pipe(0.013, [0.3, 1.04], [0.32, 1.06, 0.14], [grip[0], grip[1], 0.28]), TRIM);
  kit.box([seat[0], 0, seat[1] - 0.1], [0.25, 0.14, 0.05], TRIM);
  for (const side of [1, -1]) {
    const [x, z] = [bracket[0] + side * crank, bracket[1]];
    const arm = pipe(0.012, [...bracket, 0.04 * side], [x, z, 0.05 * side], [x, z, 0.14 * side]);
    kit.add(arm, { ...ALLOY, joint: JOINT.crank, pivot: vec(bracket[0], 0, bracket[1]) });
  }
}

/** Each swings its part forward from hanging down, rad: left thigh and shin, right thigh and shin; both arms, and their elbows; the trunk. */
export interface Stance {
  legs: number[];
  arms: number[];
  /** Where the hips are drawn, from their place on a figure that stands: ahead and up, m. */
  shift: [number, number];
}

/** The two angles that bring a limb's end `ahead` of its root and `up` from it. It folds as a knee (1) or an elbow (-1). */
function limb(ahead: number, up: number, length: number, fold: number): number[] {
  const half = Math.acos(Math.min(Math.hypot(ahead, up) / length, 0.9995));
  return [Math.atan2(ahead, -up) + fold * half, -2 * fold * half];
}

/** `phase` counts strides. Whoever `holdsUp` an umbrella keeps that arm still. */
export function walking(phase: number, speed: number, holdsUp: boolean): Stance {
  const [drop, run] = [sag(phase, speed), haste(speed)];
  const feet = [0, 0.5].map((offset) => footfall(phase + offset, speed));
  const legs = feet.flatMap(({ ahead, lift }) => limb(ahead, ANKLE + lift - HIP + drop, HIP - ANKLE, 1));
  const swing = (feet[1].ahead - feet[0].ahead) * (0.55 + 0.4 * run);
  const elbow = holdsUp ? 1.6 : 0.2 + 1.2 * run;
  const arms = holdsUp ? [-0.2, 0.15] : [swing - 0.05, -swing - 0.05];
  return { legs, arms: [...arms, elbow, -0.025 * speed - 0.1 * run], shift: [0, -drop] };
}

/** `turn` is the left crank's, up from straight ahead, rad. At rest the left foot is on the ground. */
export function pedaling(turn: number, speed: number): Stance {
  const { bracket, crank, seat, grip } = BICYCLE;
  const rest = 1 - THREE.MathUtils.smoothstep(speed, 0.2, 1.2);
  const hips = [seat[0] + 0.14 * rest, seat[1] - 0.06 * rest];
  const legs = [1, -1].flatMap((side) => {
    const pedal = new THREE.Vector2(
      bracket[0] - 0.05 + side * crank * Math.cos(turn),
      bracket[1] + ANKLE + side * crank * Math.sin(turn),
    );
    pedal.lerp(new THREE.Vector2(hips[0] + 0.05, ANKLE), side > 0 ? rest : 0);
    return limb(pedal.x - hips[0], pedal.y - hips[1], HIP - ANKLE, 1);
  });
  const [stoop, back] = [STOOP - 0.15 * rest, SHOULDER - HIP];
  const [arm, elbow] = limb(
    grip[0] - hips[0] - back * Math.sin(stoop),
    grip[1] - hips[1] - back * Math.cos(stoop),
    SHOULDER - WRIST,
    -1,
  );
  return { legs, arms: [arm + stoop, arm + stoop, elbow, -stoop], shift: [hips[0], hips[1] - HIP] };
}

/** Someone who has been hit. Their limbs fly while they do, and come to rest near the body's own plane. */
export function sprawling(time: number, speed: number): Stance {
  const flail = (phase: number) => Math.min(1, speed / 4) * Math.sin(7 * time + phase);
  const legs = [
    0.25 + 0.5 * flail(0),
    -0.5 - 0.4 * Math.abs(flail(1)),
    0.5 * flail(3),
    -0.1 - 0.6 * Math.abs(flail(2)),
  ];
  return { legs, arms: [2.9 + 0.9 * flail(4), 0.9 * flail(5), 0.25, 0], shift: [0, 0] };
}
