// What is left out of a frame could not have been seen. These need no browser.

import { expect, test } from '@playwright/test';
import * as THREE from 'three';
import { Sieve } from '../src/view/sieve';
import { Skyline } from '../src/view/skyline';

const between = (low: number, high: number) => low + (high - low) * THREE.MathUtils.seededRandom();
const EYE = new THREE.Vector3(1003, -498, 1.4);
const around = (reach: number) => new THREE.Vector3(EYE.x + between(-reach, reach), EYE.y + between(-reach, reach), 0);
const block = (at: THREE.Vector3, side: number, height: number) =>
  new THREE.Box3(at, at.clone().add({ x: side, y: side, z: height }));

function surveyed(houses: THREE.Box3[], eye = EYE): Skyline {
  const numbers = houses.flatMap(({ min, max }) => {
    const corners = [min.x, min.y, max.x, min.y, max.x, max.y, min.x, max.y, min.x, min.y];
    return [0, 2, 4, 6].flatMap((at) => [...corners.slice(at, at + 4), min.z, max.z]);
  });
  const skyline = new Skyline();
  skyline.survey(eye.toArray(), [{ origin: new THREE.Vector3(), numbers: new Float32Array(numbers) }]);
  return skyline;
}

test('a ray to what the skyline hides meets a house first', () => {
  THREE.MathUtils.seededRandom(1);
  const houses = Array.from({ length: 40 }, () => block(around(120), between(8, 25), between(4, 20)));
  const skyline = surveyed(houses);
  const things = Array.from({ length: 2000 }, () => block(around(300), between(1, 15), between(1, 30)));
  const hidden = things.filter((thing) => skyline.hidesBox(thing));
  const isSeen = (point: THREE.Vector3) => {
    const ray = new THREE.Ray(EYE, point.clone().sub(EYE).normalize());
    const ranges = houses.map((house) => ray.intersectBox(house, new THREE.Vector3())?.distanceTo(EYE) ?? Infinity);
    return Math.min(...ranges) > point.distanceTo(EYE);
  };
  const tops = ({ min, max }: THREE.Box3) =>
    [min.x, max.x].flatMap((x) => [min.y, max.y].map((y) => new THREE.Vector3(x, y, max.z)));
  expect(hidden.length).toBeGreaterThan(500);
  expect(hidden.flatMap(tops).filter(isSeen)).toEqual([]);

  const fromTunnel = surveyed(houses, EYE.clone().setZ(-5));
  expect(things.filter((thing) => fromTunnel.hidesBox(thing))).toEqual([]);
});

test('the sieve keeps each triangle that faces the eye within the view, and under half of all', () => {
  const [geometry, origin] = [new THREE.TorusGeometry(20, 4, 24, 96), EYE.clone().add({ x: 6, y: 0, z: -25 })];
  const camera = new THREE.PerspectiveCamera(60, 1.5);
  camera.position.copy(EYE);
  camera.updateMatrixWorld();
  const frustum = new THREE.Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  const drawn = () => {
    const { start, count } = geometry.drawRange;
    const corners = [...(geometry.index?.array ?? [])].slice(start, start + count);
    return Array.from({ length: corners.length / 3 }, (_, index) => corners.slice(3 * index, 3 * index + 3));
  };
  const all = drawn();
  const sieve = new Sieve(geometry, origin, Infinity);
  expect(sieve.sift({ eye: EYE.toArray(), frustum })).toBe(true);
  const kept = new Set(drawn().map(String));
  const shows = (corners: number[]) => {
    const [a, b, c] = corners.map((it) => new THREE.Vector3().fromBufferAttribute(geometry.attributes.position, it));
    const points = [a, b, c].map((point) => point.add(origin));
    const faces = new THREE.Triangle(a, b, c).isFrontFacing(a.clone().sub(EYE));
    return faces && points.some((point) => frustum.containsPoint(point));
  };
  expect(all.filter(shows).length).toBeGreaterThan(100);
  expect(all.filter((it) => shows(it) && !kept.has(String(it)))).toEqual([]);
  expect(kept.size).toBeLessThan(all.length / 2);
  sieve.keepAll();
  expect(drawn()).toEqual(all);
});
