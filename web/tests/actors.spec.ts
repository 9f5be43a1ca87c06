// The geometry behind the drawn vehicle. These need no browser.

import { expect, test } from '@playwright/test';
import * as THREE from 'three';
import { Poses } from '../src/actors/model/poses';
import { Rig } from '../src/actors/model/rig';
import { box, loft, vec } from '../src/actors/model/shapes';
import { Tracks } from '../src/actors/tracks';
import type { Outline } from '../src/generated/types/Outline';
import type { VehicleFrame } from '../src/generated/types/VehicleFrame';

const HUB = vec(0.6, 0.5, 0.3);
const AXLE = vec(0, 1, 0);
const CART = {
  bodies: [
    { name: 'cart', parent: null },
    { name: 'wheel', parent: 0 },
  ],
  wheels: [{ body: 1, center: HUB.toArray() }],
} as Outline;

/** The cart's poses, far from the world's origin, with its wheel spun about the hub. */
function cartAt(x: number, spin: number) {
  const chassis = vec(500_000 + x, 4_000_000, 0);
  const turn = new THREE.Quaternion().setFromAxisAngle(AXLE, spin);
  const wheel = chassis.clone().add(HUB).sub(HUB.clone().applyQuaternion(turn));
  return [
    { position: chassis.toArray(), rotation: [0, 0, 0, 1] },
    { position: wheel.toArray(), rotation: turn.toArray() },
  ];
}

function blended(from: number, to: number, share: number) {
  const [poses, { bones }] = [new Poses(CART), new Rig(2)];
  poses.blend({ previous: cartAt(0, from), current: cartAt(0.8, to) } as VehicleFrame, share, bones);
  return { poses, bones };
}

test('a fast wheel stays on its hub between two poses', () => {
  const { poses, bones } = blended(0, 2.6, 0.5);
  expect(poses.position.x).toBeCloseTo(500_000.4, 6);
  expect(HUB.clone().applyMatrix4(bones[1]).distanceTo(HUB)).toBeLessThan(1e-6);
  expect(poses.rotations[1].angleTo(new THREE.Quaternion().setFromAxisAngle(AXLE, 1.3))).toBeLessThan(1e-6);
});

test('hands stop at their limit while a steering wheel turns on past half a turn', () => {
  for (const side of [1, -1]) {
    const { poses, bones } = blended(0, 0, 1);
    for (const spin of [1.5, 3, 4.5]) {
      // The same attitude, but told the short way around.
      const current = cartAt(0, side * (spin > Math.PI ? spin - 2 * Math.PI : spin));
      poses.blend({ previous: current, current } as VehicleFrame, 1, bones);
    }
    const hands = new THREE.Matrix4();
    poses.limited(1, 0.8, bones, hands);
    const expected = vec(0.17, 0, 0).applyAxisAngle(AXLE, 0.8 * side);
    expect(vec(0.17, 0, 0).add(HUB).applyMatrix4(hands).sub(HUB).distanceTo(expected)).toBeLessThan(1e-4);
  }
});

test('an arm keeps its lengths and its grip as the shoulder moves', () => {
  const rig = new Rig(2);
  const [shoulder, grip] = [vec(0, 0.2, 1.4), vec(0.25, 0.36, 1.12)];
  const elbow = rig.joint({ bone: 1, at: shoulder }, { bone: 0, at: grip }, 0.28, 0.3, vec(0, 1, 0));
  const forearm = rig.span(elbow, { bone: 0, at: grip }, vec(0, 1, 0));
  for (const lean of [0.25, -0.15, -0.6]) {
    rig.bones[1].makeTranslation(0, lean, 0);
    rig.update();
    expect(grip.clone().applyMatrix4(rig.bones[forearm.bone]).distanceTo(grip)).toBeLessThan(1e-9);
    if (lean < -0.5) continue; // Out of reach: the arm grows.
    const at = elbow.at.clone().applyMatrix4(rig.bones[forearm.bone]);
    expect(at.distanceTo(grip)).toBeCloseTo(0.3, 9);
    expect(at.distanceTo(shoulder.clone().applyMatrix4(rig.bones[1]))).toBeCloseTo(0.28, 9);
  }
});

test('a solid faces outward and has its volume, whichever way its corners are listed', () => {
  const volume = (geometry: THREE.BufferGeometry) => {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    const corner = (i: number) => vec(0, 0, 0).fromBufferAttribute(position, i);
    let sum = 0;
    for (let i = 0; i < position.count; i += 3) sum += corner(i).dot(corner(i + 1).cross(corner(i + 2))) / 6;
    return sum;
  };
  const ell = (y: number) => [vec(0, y, 0), vec(2, y, 0), vec(2, y, 1), vec(1, y, 1), vec(1, y, 2), vec(0, y, 2)];
  expect(volume(loft([ell(1), ell(2)], 0, 2))).toBeCloseTo(3, 5);
  expect(volume(loft([ell(1).reverse(), ell(2).reverse()], 0, 2))).toBeCloseTo(3, 5);
  expect(volume(box([1, 2, 3], 0.02, 2))).toBeCloseTo(6, 1);
});

test('a rewind takes back the tracks laid since, also after the ring has wrapped', () => {
  const tracks = new Tracks(8);
  const rung = (x: number) => ({
    center: vec(x, 0, 0),
    half: vec(0, 0.1, 0),
    lugs: x,
    smear: 0,
    color: [0, 0, 0] as const,
    alpha: 1,
  });
  const farthest = () => Math.max(...(tracks.children[0] as THREE.Mesh).geometry.attributes.position.array);
  for (let time = 1; time <= 20; time++) tracks.lay(rung(time - 1), rung(time), time);
  expect(farthest()).toBe(20);
  // A replay hides the later ones and keeps them.
  expect([15.5, 20, 17].map((time) => tracks.update(time, vec(0, 0, 0)))).toEqual([15, 20, 17]);
  tracks.takeBack(15.5);
  expect(farthest()).toBe(15);
  tracks.takeBack(0);
  expect(farthest()).toBe(0);
});
