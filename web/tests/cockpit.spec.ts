// The view from a car's seat, read back from the canvas, and the cars' bodies as geometry.

import { expect } from '@playwright/test';
import * as THREE from 'three';
import { assemble } from '../src/actors/model/assemble';
import { point, vec } from '../src/actors/model/shapes';
import { framing } from '../src/cockpit/framing';
import { layoutOf, type Placed } from '../src/cockpit/layout';
import type { Outline } from '../src/generated/types/Outline';
import { drawInFull } from '../tools/harness.mjs';
import { ride } from './core';
import { type Game, test } from './game';

type Rgb = number[];
const [WIDTH, HEIGHT] = [960, 540];
/** Samples along each side of what is read. */
const GRID = 41;

/** Draws, and gives the colors on a rectangle of a gauge or mirror, each with its place from -1 to 1, right and up. */
async function read(game: Game, { frame }: Placed, [x, y]: number[], [width, height]: number[]) {
  const [{ vehicles, camera }, scene] = [await game.frame(), await game.scene()];
  const { fov, shift } = framing(layoutOf(scene.vehicles[0].outline), camera.current.fov, WIDTH / HEIGHT);
  const matrix = ({ position, rotation }) =>
    new THREE.Matrix4().compose(point(position), new THREE.Quaternion(...rotation), vec(1, 1, 1));
  const seenFromLocal = matrix(camera.current).invert().multiply(matrix(vehicles[0].current[0])).multiply(frame);
  const focal = 0.5 / Math.tan(THREE.MathUtils.degToRad(fov / 2));
  const places = Array.from({ length: GRID * GRID }, (_, i) =>
    [i % GRID, Math.floor(i / GRID)].map((step) => (2 * step) / (GRID - 1) - 1),
  );
  const onScreen = places.map(([u, v]) => {
    const seen = vec(x + (u * width) / 2, y + (v * height) / 2, 0).applyMatrix4(seenFromLocal);
    return [0.5 - shift - (focal * seen.x * HEIGHT) / (seen.z * WIDTH), 0.5 + (focal * seen.y) / seen.z];
  });
  await drawInFull(game.page);
  const colors: Rgb[] = await game.page.evaluate((onScreen) => {
    // Once for each mirror's turn.
    for (let i = 0; i < 3; i++) window.skidpad.draw();
    const canvas = document.querySelector('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
    copy.drawImage(canvas, 0, 0);
    return onScreen.map(([u, v]) => [...copy.getImageData(u * canvas.width, v * canvas.height, 1, 1).data]);
  }, onScreen);
  return places.map(([u, v], i) => ({ u, v, color: colors[i] }));
}

const layoutIn = async (game: Game) => layoutOf((await game.scene()).vehicles[0].outline);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('the needle follows the speed, in miles an hour for an American', async ({ game }) => {
  await game.open('world=flat&vehicle=sedan&set=start.speed=50');
  const { instruments } = await layoutIn(game);
  const { at, size } = instruments.spec.gauges.find(({ shows }) => shows === 'speedometer');
  const isNeedle = ([red, green, blue]: Rgb) => red > 150 && red > 1.8 * green && red > 3 * blue;
  const speeds = [];
  for (const ticks of [100, 3000]) {
    const mph = (await game.step(ticks)).vehicles[0].speed / 0.44704;
    const dial = await read(game, instruments, [-at[0], at[1]], [size, size]);
    const needle = dial.filter(({ u, v, color }) => isNeedle(color) && Math.hypot(u, v) > 0.3);
    const degrees = (180 / Math.PI) * Math.atan2(mean(needle.map(({ u }) => u)), mean(needle.map(({ v }) => v)));
    // The dial runs from 0 to 140 over 250 degrees.
    expect(Math.abs(140 * (degrees / 250 + 0.5) - mph)).toBeLessThan(4);
    speeds.push(mph);
    await game.hold('KeyS');
  }
  expect(speeds[0] - speeds[1]).toBeGreaterThan(25);
});

test('mirrors show what is behind, each on its own side', async ({ game }) => {
  await game.open('world=flat&vehicle=sedan');
  const post = (y: number, color: string) => `[[box]]\nat = [-25, ${y}]\nsize = [1, 2.5, 5]\ncolor = "${color}"\n`;
  await game.drop({ 'posts.toml': `kind = "world"\nbase = "flat"\n${post(3.5, '#ff00ff')}${post(-3.5, '#00ff00')}` });
  await game.step(300);
  const found = [];
  for (const placed of (await layoutIn(game)).mirrors) {
    const glass = await read(
      game,
      placed,
      [0, 0],
      placed.mirror.size.map((length) => 0.9 * length),
    );
    const where = (isIt: (color: Rgb) => boolean) => mean(glass.filter(({ color }) => isIt(color)).map(({ u }) => u));
    found.push({
      left: where(([r, g, b]) => Math.min(r, b) > g + 70),
      right: where(([r, g, b]) => g > Math.max(r, b) + 70),
    });
  }
  const [inside, left, right] = found;
  expect([inside.left < -0.3, inside.right > 0.3], JSON.stringify(inside)).toEqual([true, true]);
  expect([left.left, left.right, right.left, right.right].map(Number.isFinite)).toEqual([true, false, false, true]);
});

/** What is drawn between two points of the design frame, leaving out what is on the bone `except`. */
function obstacles(outline: Outline) {
  const { geometry } = assemble(outline, 0);
  const mesh = new THREE.Mesh(geometry);
  return (from: THREE.Vector3, to: THREE.Vector3, except = -1) =>
    new THREE.Raycaster(from, to.clone().sub(from).normalize(), 0.1, from.distanceTo(to) - 0.01)
      .intersectObject(mesh)
      .filter(({ face }) => geometry.attributes.skinIndex.getX(face.a) !== except).length;
}

test('every car leaves road, gauges, mirrors and wheels in sight, also when it is stretched', () => {
  for (const car of ['sedan', 'suv', 'reference-car']) {
    const { outline } = ride({ vehicle: car }).scene.vehicles[0];
    // Longer, wider, on larger tires, and driven from higher up on the right.
    const other = structuredClone(outline);
    for (const wheel of other.wheels) {
      wheel.center = [1.15 * wheel.center[0], 1.1 * wheel.center[1], wheel.center[2] + 0.04];
      wheel.radius += 0.04;
    }
    for (const mount of other.mounts) mount.at = [mount.at[0] + 0.1, -1.1 * mount.at[1], mount.at[2] + 0.12];
    for (const vehicle of [outline, other]) {
      const [between, { eye, instruments, mirrors }] = [obstacles(vehicle), layoutOf(vehicle)];
      expect(eye.distanceTo(point(vehicle.mounts.find(({ name }) => name === 'eye').at))).toBeLessThan(1e-9);
      const gauges = instruments.spec.gauges.map(({ at }) => vec(-at[0], at[1], 0).applyMatrix4(instruments.frame));
      const sights = [vec(15, eye.y, 0), ...gauges, ...mirrors.map(({ at }) => at)];
      expect(
        sights.filter((to) => between(eye, to)),
        car,
      ).toEqual([]);
      expect(between(eye, eye.clone().setZ(5)), 'the roof').toBeGreaterThan(0);
      for (const { center, radius, body } of vehicle.wheels) {
        const top = point(center).add(vec(0, 0, radius));
        expect(between(top.clone().setY(3 * center[1]), top, body), `${car}: a tire's top`).toBe(0);
        expect(between(top.clone().setZ(5), top, body), `${car}: a fender`).toBeGreaterThan(0);
      }
    }
  }
});
