// A rider in a full-face helmet. Trunk and head follow one body; arms and legs bend to stay on their holds.

import * as THREE from 'three';
import type { Clothes } from '../../generated/types/Clothes';
import type { Hold } from '../../generated/types/Hold';
import type { Person } from '../../generated/types/Person';
import type { Workshop } from './parts';
import { type Anchor, frameAlong } from './rig';
import { ball, bands, box, circle, cylinder, type Detail, loft, point, type Ring, symmetric, vec } from './shapes';

// Lengths of an adult whose shoulders are `TRUNK` above the hips, m. Others are scaled from these.
const TRUNK = 0.485;
const [UPPER_ARM, FOREARM, THIGH, SHIN] = [0.28, 0.3, 0.41, 0.39];
const FORWARD = vec(1, 0, 0);

/** A slice of a trunk or a limb: height, half depth, half width, and how far its front and back dip in a V. */
type Slice = [z: number, depth: number, width?: number, dip?: number];
type Piece = [keyof Clothes, THREE.BufferGeometry];

/** The share of the trunk's lean that the head takes back, as people do to keep the horizon level. */
const HEAD_LEVELING = 0.55;

/** A person that the camera may look out of. */
export interface Viewer {
  head: Anchor;
  /** The bones that would then be in the way: head, trunk and upper arms. */
  hidden: number[];
}

/** `boneOf` gives the bone that a hold follows. */
export function addPerson(shop: Workshop, person: Person, boneOf: (hold: Hold) => number): Viewer {
  const { builder, rig, detail } = shop;
  const [hips, shoulders] = [point(person.hips), point(person.shoulders)];
  const scale = hips.distanceTo(shoulders) / TRUNK;
  const size = vec(scale, scale, scale);
  const wear = (pieces: Piece[], bone: number, frame: THREE.Matrix4) => {
    for (const [paint, geometry] of pieces) {
      builder.add(geometry, shop.paints[person.paints[paint]], bone, frame.clone().scale(size));
    }
  };
  const upright = (at: THREE.Vector3) => new THREE.Matrix4().setPosition(at);

  const body = shop.boneOf(person.body);
  const spine = frameAlong(hips, shoulders, FORWARD);
  wear(trunk(detail), body, spine);
  const neck = { bone: body, at: point(person.head).lerp(shoulders, 0.55) };
  const head = { bone: rig.leveled(neck, 0, HEAD_LEVELING), at: point(person.head) };
  wear(helmet(detail), head.bone, upright(head.at));

  const limb = (start: Anchor, end: Anchor, lengths: number[], bend: THREE.Vector3, segments: Piece[][]) => {
    const joint = rig.joint(start, end, lengths[0] * scale, lengths[1] * scale, bend);
    return [rig.span(start, joint, bend), rig.span(joint, end, bend)].map(({ bone, frame, length }, i) => {
      wear(segments[i], bone, frame.clone().scale(vec(1, 1, length / (lengths[i] * scale))));
      return bone;
    });
  };
  const hidden = [head.bone, body];
  for (const side of [1, -1]) {
    const onTrunk = (y: number, z: number) => ({
      bone: body,
      at: vec(0, side * y * scale, z * scale).applyMatrix4(spine),
    });
    const held = ({ at }: Hold) => vec(at[0], hips.y + side * (at[1] - hips.y), at[2]);
    const bend = (hold: Hold) => point(hold.bend).multiply(vec(1, side, 1));

    const hand = { bone: boneOf(person.hands), at: held(person.hands) };
    wear([['gloves', box([0.095, 0.092, 0.072], 0.035, detail)]], hand.bone, upright(hand.at));
    const shoulder = onTrunk(0.18, TRUNK - 0.03);
    const [upperArm] = limb(shoulder, hand, [UPPER_ARM, FOREARM], bend(person.hands), arm(detail));
    hidden.push(upperArm);

    const sole = held(person.feet);
    const ankle = { bone: boneOf(person.feet), at: sole.clone().addScaledVector(vec(-0.06, 0, 0.1), scale) };
    wear(boot(detail), ankle.bone, upright(sole));
    limb(onTrunk(0.1, 0), ankle, [THIGH, SHIN], bend(person.feet), leg(detail));
  }
  return { head, hidden };
}

/** Slices in bands, each of which begins where the one before it ends. */
function stack(parts: [keyof Clothes, ...Slice[]][], sides: number, squareness = 1): Piece[] {
  const swell = (t: number) => Math.sign(t) * Math.abs(t) ** (1 / squareness);
  const ring = ([z, depth, width = depth, dip = 0]: Slice) =>
    circle(sides, (cos, sin) => vec(depth * swell(cos), width * swell(sin), z - dip * (1 - Math.abs(swell(sin)))));
  const rings: Ring[] = [];
  const cuts = parts.map(([, ...slices]) => rings.push(...slices.map(ring)) - 1);
  return bands(rings, cuts.slice(0, -1)).map((geometry, i) => [parts[i][0], geometry]);
}

const round = (detail: Detail, ...parts: [keyof Clothes, ...Slice[]][]) => stack(parts, [5, 8, 12][detail]);

function trunk(detail: Detail): Piece[] {
  return stack(
    [
      ['pants', [-0.095, 0.07, 0.12], [-0.04, 0.125, 0.18], [0.04, 0.122, 0.175], [0.07, 0.115, 0.163]],
      ['jacket', [0.07, 0.122, 0.172], [0.15, 0.113, 0.16, 0.02], [0.28, 0.12, 0.172, 0.08]],
      ['peak', [0.31, 0.122, 0.176, 0.08]],
      ['stripe', [0.375, 0.126, 0.186, 0.08]],
      ['jacket', [0.44, 0.122, 0.196, 0.03], [0.5, 0.095, 0.185], [0.545, 0.055, 0.085]],
    ],
    [8, 12, 20][detail],
    1.3,
  );
}

function arm(detail: Detail): Piece[][] {
  const upper = round(
    detail,
    ['jacket', [-0.058, 0.025], [-0.035, 0.054], [0.02, 0.068], [0.12, 0.062]],
    ['stripe', [0.175, 0.058]],
    ['jacket', [0.28, 0.052], [0.31, 0.04], [0.328, 0.014]],
  );
  const lower = round(
    detail,
    ['jacket', [-0.035, 0.025], [-0.01, 0.046], [0.02, 0.051], [0.08, 0.052], [0.21, 0.04]],
    ['gloves', [0.245, 0.032], [0.3, 0.036]],
  );
  return [upper, lower];
}

function leg(detail: Detail): Piece[][] {
  const upper = round(detail, [
    'pants',
    [-0.07, 0.04],
    [0, 0.088],
    [0.12, 0.09],
    [0.41, 0.067],
    [0.45, 0.052],
    [0.474, 0.018],
  ]);
  const lower = round(
    detail,
    ['pants', [-0.01, 0.058], [0.03, 0.065], [0.16, 0.058]],
    ['peak', [0.165, 0.064], [0.195, 0.063]],
    ['boots', [0.32, 0.05], [0.42, 0.05]],
  );
  return [upper, lower];
}

/** About the middle of the sole. */
function boot(detail: Detail): Piece[] {
  const section = (x: number, width: number, top: number) =>
    symmetric([vec(x, 0.8 * width, top), vec(x, width, 0.015)]);
  const sections = [section(-0.125, 0.045, 0.12), section(0, 0.054, 0.125), section(0.15, 0.044, 0.06)];
  return [
    ['boots', loft(sections, 0.03, detail)],
    ['gloves', box([0.285, 0.108, 0.024], 0.01, detail).translate(0.013, 0, 0.012)],
  ];
}

/** About the middle of the head. */
function helmet(detail: Detail): Piece[] {
  const sides = [8, 16, 28][detail];
  /** Part of the shell, raised by `lift`: so far to each side of straight ahead, between two angles from the crown. */
  const shell = (lift: number, around: number, from: number, to: number) => {
    const [columns, rows] = [around / Math.PI, (to - from) / 5].map((share) => Math.ceil(share * sides));
    return new THREE.SphereGeometry(1, columns + 1, rows, Math.PI - around, 2 * around, from, to - from)
      .rotateX(Math.PI / 2)
      .scale(0.15 + lift, 0.128 + lift, 0.142 + lift);
  };
  const chin = [
    symmetric([vec(-0.03, 0.122, -0.03), vec(-0.06, 0.095, -0.125)]),
    symmetric([vec(0.1, 0.1, -0.045), vec(0.09, 0.085, -0.15)]),
    symmetric([vec(0.18, 0.025, -0.045), vec(0.2, 0.03, -0.14)]),
  ];
  const peak = [
    symmetric([vec(0.03, 0.06, 0.135), vec(0.0, 0.128, 0.06), vec(0.02, 0.05, 0.11)]),
    symmetric([vec(0.15, 0.05, 0.105), vec(0.13, 0.115, 0.07), vec(0.15, 0.05, 0.085)]),
    symmetric([vec(0.26, 0.04, 0.098), vec(0.235, 0.085, 0.085), vec(0.26, 0.04, 0.088)]),
  ];
  const crest = new THREE.SphereGeometry(1, sides, 2, 0, 2 * Math.PI, Math.PI / 2 - 0.22, 0.44);
  return [
    ['gloves', cylinder(vec(-0.035, 0, -0.22), vec(-0.02, 0, -0.08), 0.062, 0.058, detail)],
    ['helmet', shell(0, Math.PI, 0, 2.6)],
    ['peak', crest.scale(0.154, 0.131, 0.146)],
    ['helmet', loft(chin, 0.02, detail)],
    ['gloves', box([0.012, 0.04, 0.05], 0.005, detail).rotateY(-0.2).translate(0.189, 0, -0.095)],
    ['peak', loft(peak, 0.008, detail)],
    ['gloves', shell(0.007, Math.PI, 1.42, 1.74)],
    ['gloves', shell(0.011, 1.15, 1.16, 1.92)],
    ['lens', shell(0.017, 0.95, 1.29, 1.78)],
    ['gloves', ball([0.23, 0.19, 0.06], detail).translate(0, 0, -0.115)],
  ];
}
