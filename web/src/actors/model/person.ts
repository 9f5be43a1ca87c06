// A person. Trunk and head follow one body; arms and legs bend to stay on their holds.

import * as THREE from 'three';
import type { Clothes } from '../../generated/types/Clothes';
import type { Hold } from '../../generated/types/Hold';
import type { Person } from '../../generated/types/Person';
import { bareHead, helmet, type Piece } from './head';
import { PLAIN_PAINTS, plainPaint } from './paints';
import type { Workshop } from './parts';
import type { Posture } from './posture';
import { type Anchor, frameAlong } from './rig';
import { ball, bands, box, circle, type Detail, loft, point, type Ring, symmetric, vec } from './shapes';
import type { Stride } from './stride';

// Lengths of an adult whose shoulders are `TRUNK` above the hips, m. Others are scaled from these.
const TRUNK = 0.485;
const [UPPER_ARM, FOREARM, THIGH, SHIN] = [0.28, 0.3, 0.41, 0.39];
const FORWARD = vec(1, 0, 0);

/** A slice of a trunk or a limb: height, half depth, half width, and how far its front and back dip in a V. */
type Slice = [z: number, depth: number, width?: number, dip?: number];

/** For what a person's paints leave unsaid. */
const FACE_PAINTS = {
  skin: plainPaint('#e8b088', 0.15),
  hair: plainPaint('#6b4226', 0.2),
  dark: plainPaint('#3a2420', 0.4),
  white: plainPaint('#ffffff', 0),
};

/** The share of the trunk's lean that the head takes back, as people do to keep the horizon level. */
const HEAD_LEVELING = 0.55;

/** A person as built, by the bones that show and hide their parts. */
export interface Figure {
  body: string;
  head: Anchor;
  /** All that is drawn of them. */
  bones: number[];
  /** What is in the way when the camera looks out of their head: head, trunk and upper arms. */
  upper: number[];
  /** Only the rider has both heads. */
  heads?: { helmeted: number; bare: number };
}

/** `boneOf` gives the bone that a hold follows, on the left (1) or the right (-1). */
export function addPerson(
  shop: Workshop,
  person: Person,
  isRider: boolean,
  boneOf: (hold: Hold, side: number) => number,
  posture: Posture,
): Figure {
  const { builder, rig, detail } = shop;
  const [hips, shoulders] = [point(person.hips), point(person.shoulders)];
  const scale = hips.distanceTo(shoulders) / TRUNK;
  const size = vec(scale, scale, scale);
  const chosen = Object.entries(person.paints).flatMap(([part, name]) => (name ? [[part, shop.paints[name]]] : []));
  const paints = { ...FACE_PAINTS, ...Object.fromEntries(chosen) };
  const bones: number[] = [];
  const wear = (pieces: Piece[], bone: number, frame: THREE.Matrix4) => {
    for (const [paint, geometry] of pieces) builder.add(geometry, paints[paint], bone, frame.clone().scale(size));
    bones.push(bone);
    return bone;
  };
  const upright = (at: THREE.Vector3) => new THREE.Matrix4().setPosition(at);

  const { stride } = posture;
  const seat = person.walks ? stride.hips(rig, shop.boneOf(person.body)) : shop.boneOf(person.body);
  const body = person.tuck ? posture.trunk(rig, seat, hips, person.tuck) : seat;
  const spine = frameAlong(hips, shoulders, FORWARD);
  wear(trunk(detail), body, spine);
  if (person.paints.airbag) wear(airbag(detail), posture.bag(rig, body, hips.clone().lerp(shoulders, 0.6)), spine);
  const neck = { bone: body, at: point(person.head).lerp(shoulders, 0.55) };
  const head = { bone: rig.leveled(neck, 0, HEAD_LEVELING), at: point(person.head) };
  const wearHead = (pieces: Piece[]) => wear(pieces, rig.copy(head.bone), upright(head.at));
  const usual = wearHead(person.bareheaded ? bareHead(detail) : helmet(detail, person.visor));
  const heads = isRider && !person.bareheaded ? { helmeted: usual, bare: wearHead(bareHead(detail)) } : undefined;
  const upper = [...bones];

  const limb = (start: Anchor, end: Anchor, lengths: number[], bend: THREE.Vector3, segments: Piece[][]) => {
    const joint = rig.joint(start, end, lengths[0] * scale, lengths[1] * scale, bend);
    return [rig.span(start, joint, bend), rig.span(joint, end, bend)].map(({ bone, frame, length }, i) =>
      wear(segments[i], bone, frame.clone().scale(vec(1, 1, length / (lengths[i] * scale)))),
    );
  };
  const isGloved = person.paints.gloves !== person.paints.skin;
  for (const side of [1, -1]) {
    const onTrunk = (y: number, z: number) => ({
      bone: body,
      at: vec(0, side * y * scale, z * scale).applyMatrix4(spine),
    });
    const held = ({ at }: Hold) => vec(at[0], hips.y + side * (at[1] - hips.y), at[2]);
    const bend = (hold: Hold) => point(hold.bend).multiply(vec(1, side, 1));

    const grip = boneOf(person.hands, side);
    const hand = { bone: person.walks ? stride.hand(rig, grip, side) : rig.copy(grip), at: held(person.hands) };
    wear(isGloved ? glove(detail) : fist(side, detail), hand.bone, upright(hand.at));
    const shoulder = onTrunk(0.18, TRUNK - 0.03);
    const [upperArm] = limb(shoulder, hand, [UPPER_ARM, FOREARM], bend(person.hands), arm(isGloved, detail));
    upper.push(upperArm);

    const sole = held(person.feet);
    let peg = boneOf(person.feet, side);
    if (person.walks) peg = stride.foot(rig, peg, side);
    // Someone who is thrown leaves the pedals behind.
    if (person.crank && shop.wheels.length > 0) peg = addPedal(shop, stride, peg, sole, side, person.crank);
    const ankle = {
      bone: posture.foot(rig, peg, sole, side),
      at: sole.clone().addScaledVector(vec(-0.06, 0, 0.1), scale),
    };
    wear(boot(isGloved ? 'gloves' : 'boots', detail), ankle.bone, upright(sole));
    const knee = person.tuck ? posture.kneeBend(rig, bend(person.feet), side) : bend(person.feet);
    limb({ ...onTrunk(0.1, 0), bone: seat }, ankle, [THIGH, SHIN], knee, leg(detail));
  }
  return { body: person.body, head, bones, upper, heads };
}

/** A crank and its pedal, on the axle through `at`. Gives the pedal's bone. */
function addPedal(shop: Workshop, stride: Stride, body: number, at: THREE.Vector3, side: number, length: number) {
  const { builder, rig, detail } = shop;
  const pedal = stride.pedal(rig, body, side, length);
  const arm = box([length + 0.03, 0.014, 0.028], 0, detail).translate(at.x + 0.5 * side * length, 0.55 * at.y, at.z);
  builder.add(arm, PLAIN_PAINTS.alloy, stride.crank(rig, body, at));
  builder.add(box([0.07, 0.11, 0.02], 0, detail).translate(at.x, at.y, at.z - 0.01), PLAIN_PAINTS.rubber, pedal);
  return pedal;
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

/** A vest of four chambers and a collar, full of gas. */
function airbag(detail: Detail): Piece[] {
  const chamber = (z: number, swell: number): Slice[] => [
    [z, 0.15 * swell, 0.2 * swell],
    [z + 0.03, 0.185 * swell, 0.235 * swell],
    [z + 0.08, 0.185 * swell, 0.235 * swell],
  ];
  const vest = [0.92, 1, 1.04, 1].flatMap((swell, i) => chamber(0.05 + 0.11 * i, swell));
  const collar: Slice[] = [
    [0.5, 0.12, 0.14],
    [0.54, 0.16, 0.18],
    [0.59, 0.155, 0.175],
    [0.62, 0.1, 0.11],
  ];
  return stack([['airbag', ...vest, ...collar]], [8, 12, 20][detail], 1.15);
}

const glove = (detail: Detail): Piece[] => [['gloves', box([0.095, 0.092, 0.072], 0.035, detail)]];

/** A bare hand around an upright grip, with its thumb on the inside. `side` is 1 for the left. */
function fist(side: number, detail: Detail): Piece[] {
  const fine = Math.max(detail, 1) as Detail;
  const fingers = [0.03, 0.01, -0.01, -0.03].map((z) =>
    ball([0.06, 0.052, 0.028], detail).translate(0.014 + 0.3 * z, 0, z),
  );
  const back = ball([0.092, 0.05, 0.086], fine).translate(-0.014, 0.008 * side, -0.004);
  const thumb = ball([0.026, 0.026, 0.062], fine)
    .rotateX(0.6 * side)
    .rotateY(0.4)
    .translate(-0.018, -0.02 * side, 0.022);
  return [back, thumb, ...fingers].map((geometry) => ['gloves', geometry]);
}

function arm(isGloved: boolean, detail: Detail): Piece[][] {
  const upper = round(
    detail,
    ['jacket', [-0.058, 0.025], [-0.035, 0.054], [0.02, 0.068], [0.12, 0.062]],
    ['stripe', [0.175, 0.058]],
    ['jacket', [0.28, 0.052], [0.31, 0.04], [0.328, 0.014]],
  );
  const sleeve: Slice[] = [
    [-0.035, 0.025],
    [-0.01, 0.046],
    [0.02, 0.051],
    [0.08, 0.052],
  ];
  const lower = isGloved
    ? round(detail, ['jacket', ...sleeve, [0.21, 0.04]], ['gloves', [0.245, 0.032], [0.3, 0.036]])
    : stack(
        [
          ['jacket', ...sleeve, [0.215, 0.033], [0.22, 0.025]],
          ['gloves', [0.25, 0.023], [0.29, 0.021]],
        ],
        [8, 10, 14][detail],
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
function boot(sole: keyof Clothes, detail: Detail): Piece[] {
  const section = (x: number, width: number, top: number) =>
    symmetric([vec(x, 0.8 * width, top), vec(x, width, 0.015)]);
  const sections = [section(-0.125, 0.045, 0.12), section(0, 0.054, 0.125), section(0.15, 0.044, 0.06)];
  return [
    ['boots', loft(sections, 0.03, detail)],
    [sole, box([0.285, 0.108, 0.024], 0.01, detail).translate(0.013, 0, 0.012)],
  ];
}
