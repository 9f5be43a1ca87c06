// Cars, a van, a truck and a bus. Each is drawn about the ground under its middle, and stretched to a user's size.

import { loft, symmetric, vec } from '../actors/model/shapes';
import {
  ALLOY,
  BODY,
  type Face,
  type Finish,
  GLASS,
  HEAD,
  type Kit,
  ROLE,
  SIGNAL,
  stop,
  TAIL,
  TRIM,
  WHITE,
} from './kit';

export const EXTRAS = { taxi: 1, roofBox: 2 };

export interface Design {
  /** Length, width and height as drawn, m. */
  size: [number, number, number];
  /** Of its wheels, and from the front ones to the rear ones, m. */
  radius: number;
  wheelbase: number;
  /** The left headlight's and tail light's y and z, m. */
  head: [number, number];
  tail: [number, number];
}

type Model = Design & { build(kit: Kit): void };

/** Its x, its half width, and its bottom and top. */
type Section = [x: number, y: number, low: number, high: number];
/** A level of a cabin: its height, its front and back, and its half width. */
type Level = [z: number, front: number, back: number, y: number];

const SECOND: Finish = { role: ROLE.second, gloss: 0.4 };
const SALOON: Finish = { ...GLASS, role: ROLE.saloon };

/** From nose to tail, with a shoulder along its top. */
function hull(kit: Kit, sections: Section[], shoulder: number, finish = BODY): void {
  const ring = ([x, y, low, high]: Section) =>
    symmetric([vec(x, y - shoulder, high), vec(x, y, high - 1.1 * shoulder), vec(x, y, low)]);
  kit.add(loft(sections.map(ring), kit.isFar ? 0 : 0.06, kit.detail > 0 ? 1 : 0), finish);
}

/** Gives its front, its left side and its back. */
function cabin(kit: Kit, bottom: Level, top: Level, finish = BODY): [Face, Face, Face] {
  const ring = ([z, front, back, y]: Level) => symmetric([vec(front, y, z), vec(back, y, z)]);
  const [low, high] = [ring(bottom), ring(top)];
  kit.add(loft([low, high], kit.isFar ? 0 : 0.09, kit.detail), finish);
  const face = (left: number, right: number): Face => [low[left], low[right], high[left], high[right]];
  return [face(3, 0), face(0, 1), face(1, 2)];
}

/** Tail lights and turn signals, and between them a bar that harder braking lights from its ends inward. */
function rearLamps(kit: Kit, x: number, y: number, z: number, height: number): void {
  const inner = 0.58 * y;
  // Without a dark surround, red lamps would be lost on red paint.
  kit.decal(x, [-y - 0.02, y + 0.02], [z - 0.5 * height - 0.02, z + 0.5 * height + 0.02], TRIM, 0.04);
  kit.decal(x, [inner, y], [z - 0.5 * height, z + 0.5 * height], TAIL, 0.03, 2);
  kit.decal(x, [0.72 * y, y], [z - 0.5 * height - 0.075, z - 0.5 * height - 0.01], SIGNAL, 0.02, 2);
  for (const [i, from] of [0.25, 0.45, 0.65, 0.85].entries()) {
    const ys = [inner * (1 - (i + 1) / 4), inner * (1 - i / 4)];
    kit.decal(x, ys, [z - 0.3 * height, z + 0.5 * height], stop(from), 0, 2);
  }
}

function frontLamps(kit: Kit, x: number, y: number, z: number, height: number): void {
  kit.decal(x, [0.52 * y, 0.88 * y], [z - 0.5 * height, z + 0.5 * height], HEAD, 0.04);
  kit.decal(x, [0.89 * y, 1.02 * y], [z - 0.5 * height, z + 0.5 * height], SIGNAL, 0.02);
  kit.decal(x, [-0.47 * y, 0.47 * y], [z - 0.6 * height, z + 0.4 * height], TRIM, 0.04);
}

function bumpers(kit: Kit, half: number, y: number, z: number): void {
  for (const end of [half, -half]) {
    kit.decal(end, [-y, y], [z - 0.07, z + 0.07], TRIM, 0.04);
    if (!kit.isFar) kit.decal(end, [-0.22, 0.22], [z, z + 0.11], WHITE, 0, 2);
  }
}

interface Coachwork {
  length: number;
  height: number;
  /** The height of the windows' lower edge. */
  belt: number;
  radius: number;
  /** The front and back of the cabin at the belt, and then of the roof. */
  cabin: [number, number, number, number];
  /** Where the side windows begin and end, as shares of the cabin's length. */
  windows: number[][];
}

function car({ length, height, belt, radius, cabin: [cowl, deck, brow, nape], windows }: Coachwork): Model {
  const [half, y, sill, wheelbase] = [length / 2, 0.9, radius - 0.12, 0.6 * length];
  const [head, tail] = [belt - 0.33, belt - 0.2];
  const build = (kit: Kit) => {
    const sections: Section[] = [
      [half, y - 0.13, sill + 0.05, belt - 0.2],
      [half - 0.3, y, sill, belt - 0.11],
      [cowl, y, sill, belt],
      [-half + 0.3, y, sill, belt + 0.03],
      [-half, y - 0.09, sill + 0.1, belt],
    ];
    hull(kit, sections, 0.09);
    const [front, side, back] = cabin(kit, [belt - 0.06, cowl + 0.1, deck, y - 0.08], [height, brow, nape, y - 0.27]);
    kit.add(kit.patch(front, [0.06, 0.94, 0.15, 0.91], 0.06), GLASS);
    kit.add(kit.patch(back, [0.08, 0.92, 0.26, 0.87], 0.06), GLASS);
    for (const [from, to] of windows) kit.pair(kit.patch(side, [from, to, 0.19, 0.86], 0.06), GLASS);
    kit.add(kit.patch(back, [0.38, 0.62, 0.78, 0.86], 0, 0.016), stop(0));
    for (const [i, from] of [0.45, 0.85].entries()) {
      kit.pair(kit.patch(back, [0.25 - 0.13 * i, 0.37 - 0.13 * i, 0.78, 0.86], 0, 0.016), stop(from));
    }
    kit.axle(wheelbase / 2, y, radius, sill, true);
    kit.axle(-wheelbase / 2, y, radius, sill);
    frontLamps(kit, half, y - 0.18, head, 0.13);
    rearLamps(kit, -half, y - 0.13, tail, 0.14);
    bumpers(kit, half, y - 0.2, sill + 0.17);
    if (kit.isFar) return;
    const doors = wheelbase / 2 - radius - 0.08;
    kit.flank(y, [doors, -doors], [sill + 0.03, sill + 0.11], TRIM);
    kit.box([cowl - 0.2, y + 0.02, belt + 0.07], [0.09, 0.2, 0.11], BODY, 0.04);
    kit.flank(y, [doors + 0.02, doors - 0.1], [belt - 0.2, belt - 0.16], SIGNAL);
    const pillar = cowl + (deck - cowl) * windows[0][1];
    for (const x of [pillar + 0.22, pillar - 0.7]) kit.flank(y, [x, x - 0.16], [belt - 0.18, belt - 0.15], TRIM);
    kit.flank(y, [pillar, pillar - 0.012], [sill + 0.11, belt - 0.11], TRIM);
    const roof = (brow + nape) / 2;
    kit.box([roof, 0, height + 0.06], [0.16, 0.42, 0.13], { ...HEAD, color: '#fff3c4', option: EXTRAS.taxi }, 0.03);
    kit.box([roof, 0, height + 0.13], [1.35, 0.72, 0.24], { ...TRIM, gloss: 0.7, option: EXTRAS.roofBox }, 0.1);
  };
  return { size: [length, 2 * y, height], radius, wheelbase, head: [0.51, head], tail: [0.61, tail], build };
}

function van(kit: Kit): void {
  const [half, y, sill] = [2.6, 0.98, 0.26];
  const sections: Section[] = [
    [half, y - 0.12, sill + 0.04, 0.98],
    [half - 0.3, y, sill, 1.1],
    [1.75, y, sill, 1.24],
    [-half, y, sill, 1.24],
  ];
  hull(kit, sections, 0.04);
  const [front, side, back] = cabin(kit, [1.12, 1.95, -half, y - 0.02], [2.2, 1.0, -half + 0.06, y - 0.14]);
  kit.add(kit.patch(front, [0.06, 0.94, 0.14, 0.82], 0.07), GLASS);
  kit.pair(kit.patch(side, [0.035, 0.25, 0.17, 0.76], 0.07), GLASS);
  kit.pair(kit.patch(side, [0.33, 0.95, 0.25, 0.7], 0.1), SECOND);
  kit.pair(kit.patch(back, [0.1, 0.47, 0.3, 0.76], 0.06), GLASS);
  kit.add(kit.patch(back, [0.4, 0.6, 0.84, 0.89]), stop(0));
  kit.axle(1.65, y, 0.36, sill, true);
  kit.axle(-1.55, y, 0.36, sill);
  frontLamps(kit, half, y - 0.17, 0.78, 0.2);
  rearLamps(kit, -half, y - 0.06, 0.98, 0.24);
  bumpers(kit, half, y - 0.15, 0.45);
  if (kit.isFar) return;
  kit.flank(y, [1.18, -1.08], [0.42, 0.54], TRIM);
  kit.box([1.6, y + 0.1, 1.38], [0.08, 0.18, 0.26], TRIM, 0.04);
}

function truck(kit: Kit): void {
  const [half, y] = [4.25, 1.2];
  kit.box([3.3, 0, 1.05], [1.9, 2 * y - 0.1, 1.3], BODY, 0.08);
  const [front, side] = cabin(kit, [1.55, half, 2.35, y - 0.05], [2.75, half - 0.3, 2.35, y - 0.13]);
  kit.add(kit.patch(front, [0.05, 0.95, 0.14, 0.84], 0.08), GLASS);
  kit.pair(kit.patch(side, [0.08, 0.66, 0.16, 0.8], 0.08), GLASS);
  cabin(kit, [2.72, 3.75, 2.4, y - 0.2], [3.3, 2.7, 2.4, y - 0.25]);
  kit.box([-1, 0, 2.24], [6.5, 2 * y + 0.05, 2.32], WHITE, 0.04);
  kit.flank(y + 0.025, [2.05, -4.05], [1.35, 1.85], BODY, 0.05);
  kit.flank(y + 0.025, [1.2, -3.2], [2.1, 3.05], SECOND, 0.3);
  kit.box([-0.8, 0, 0.8], [6.7, 2 * y - 0.5, 0.56], TRIM);
  kit.box([-half + 0.06, 0, 0.82], [0.12, 2 * y, 0.5], TRIM);
  kit.axle(3.1, y - 0.05, 0.48, 0.42, true);
  kit.axle(-2.1, y - 0.05, 0.48, 0.42);
  frontLamps(kit, half, y - 0.17, 0.85, 0.22);
  rearLamps(kit, -half, y - 0.04, 0.92, 0.22);
  kit.decal(-half, [-0.3, 0.3], [3.22, 3.3], stop(0));
  bumpers(kit, half, y - 0.14, 0.58);
  if (kit.isFar) return;
  kit.decal(half, [-0.7, 0.7], [1.08, 1.5], TRIM, 0.08);
  for (const at of [0, 0.45]) kit.decal(-half, [at, at + 0.025], [1.15, 3.15], { ...ALLOY, color: '#8d939b' });
  kit.box([0.9, y - 0.3, 0.72], [1.3, 0.5, 0.5], ALLOY, 0.12);
  kit.box([3.95, y + 0.12, 2.15], [0.08, 0.2, 0.44], TRIM, 0.04);
}

function bus(kit: Kit): void {
  const [half, y] = [5.5, 1.25];
  kit.box([0, 0, 1.62], [2 * half, 2 * y, 2.66], BODY, 0.14);
  kit.box([0, 0, 2.94], [2 * half - 0.5, 2 * y - 0.35, 0.1], WHITE, 0.04);
  kit.box([-1.6, 0, 3.02], [2.6, 1.6, 0.2], WHITE, 0.08);
  kit.flank(y, [half - 0.16, -half + 0.16], [1.28, 2.56], TRIM, 0.14);
  kit.flank(y, [half - 0.16, -half + 0.16], [1.1, 1.2], WHITE);
  for (let x = half - 0.3; x > -half + 1; x -= 1.5) kit.flank(y, [x, x - 1.38], [1.38, 2.46], SALOON, 0.08, 2);
  for (const x of [5.15, 0.65]) {
    for (const leaf of [x, x - 0.56]) kit.flank(y, [leaf, leaf - 0.52], [0.45, 1.34], GLASS, 0.05, 3);
  }
  kit.decal(half, [-y + 0.15, y - 0.15], [1.15, 2.42], GLASS, 0.14);
  kit.decal(half, [-0.9, 0.9], [2.48, 2.76], TRIM, 0.05);
  kit.decal(half, [-0.75, 0.75], [2.57, 2.67], { ...SALOON, color: '#ffb43c' }, 0, 2);
  kit.decal(-half, [-y + 0.25, y - 0.25], [1.8, 2.55], SALOON, 0.12);
  kit.decal(-half, [-0.3, 0.3], [2.64, 2.72], stop(0));
  kit.axle(3.15, y, 0.48, 0.3, true);
  kit.axle(-2.6, y, 0.48, 0.3);
  frontLamps(kit, half, y - 0.18, 0.82, 0.18);
  rearLamps(kit, -half, y - 0.15, 1.15, 0.26);
  bumpers(kit, half, y - 0.15, 0.52);
  if (!kit.isFar) kit.box([half - 0.05, y + 0.14, 2.2], [0.08, 0.18, 0.42], TRIM, 0.04);
}

const pairs = (...ends: number[]) => ends.slice(1).map((end, i) => [ends[i] + 0.014, end - 0.014]);

export const DESIGNS = {
  sedan: car({
    length: 4.6,
    height: 1.44,
    belt: 0.93,
    radius: 0.32,
    cabin: [1.0, -1.68, 0.25, -0.95],
    windows: pairs(0.05, 0.52, 0.91),
  }),
  hatchback: car({
    length: 4.1,
    height: 1.47,
    belt: 0.94,
    radius: 0.31,
    cabin: [1.0, -2.0, 0.25, -1.45],
    windows: pairs(0.05, 0.48, 0.86),
  }),
  wagon: car({
    length: 4.6,
    height: 1.64,
    belt: 1.06,
    radius: 0.36,
    cabin: [1.0, -2.26, 0.35, -1.92],
    windows: pairs(0.04, 0.39, 0.69, 0.94),
  }),
  van: { size: [5.2, 1.96, 2.2], radius: 0.36, wheelbase: 3.2, head: [0.57, 0.78], tail: [0.73, 0.98], build: van },
  truck: { size: [8.5, 2.45, 3.4], radius: 0.48, wheelbase: 5.2, head: [0.72, 0.85], tail: [0.92, 0.92], build: truck },
  bus: { size: [11, 2.5, 3.1], radius: 0.48, wheelbase: 5.75, head: [0.75, 0.82], tail: [0.87, 1.15], build: bus },
} satisfies Record<string, Model>;
