// Roads and towns as they are meshed, which needs no browser, and one look at a signal in the page.

import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { DataUtils, Ray, Triangle, Vector3 } from 'three';
import { buildGround } from '../src/view/build/ground';
import { levelFor, type Source } from '../src/view/build/patch';
import { openSource } from '../src/view/build/source';
import { buildStreets } from '../src/view/build/streets';
import { lensesOf } from '../src/view/build/streets/posts';
import { stationsOf } from '../src/view/build/streets/ribbon';
import { hipped } from '../src/view/build/streets/roofs';
import { buildShade } from '../src/view/build/streets/shade';
import { triangulate } from '../src/view/build/streets/sheet';
import { drawInFull, openRide, serve } from '../tools/harness.mjs';
import { simulator } from './core';
import { MANUAL, test } from './game';

const HEAD = 'kind = "world"\nversion = 1\nsun = { heading = "180 deg", elevation = "45 deg" }\n';
/** A road that cuts through hills, and then under one. */
const HILLS = `${HEAD}
[ground]
size = [1200, 1200]
landform = [
  { kind = "noise", height = 14, wavelength = 120 },
  { kind = "hill", height = 45, area = { at = [150, -30], radius = 40 }, blend = 90 },
]
[[road]]
class = "country"
points = [[-500, -40, 0], [-250, 60, 0], [0, 0, 0]]
[[road]]
class = "country"
structure = "tunnel"
points = [[0, 0, 0], [300, -60, 0]]
`;
/** A street with a signal, and north of it one flat-roofed building. */
const CORNER = `${HEAD}
start = { at = [-45, -2], heading = "0 deg", lane = "driving" }
[[road]]
points = [[-150, 0], { at = [0, 0], control = "signals" }, [150, 0]]
[[road]]
points = [[0, -150], [0, 150]]
[[plot]]
kind = "office"
area = { at = [60, 60], size = [20, 20] }
height = 20
`;

function open(text: string): Source {
  return openSource(simulator(), { world: 'mine.toml' }, [
    { name: 'mine.toml', bytes: new TextEncoder().encode(text) },
  ]);
}

const tileAt = (source: Source, { x, y }: Vector3, side: number) => ({
  level: levelFor(source.scenery, side),
  x: Math.floor(x / side),
  y: Math.floor(y / side),
});

/** How far along a ray each triangle of a mesh is met. */
function hits(
  mesh: { origin: number[]; positions: Float32Array; indices: ArrayLike<number> } | null,
  from: Vector3,
  way: Vector3,
) {
  if (!mesh) return [];
  const ray = new Ray(from.clone().sub(new Vector3(...mesh.origin)), way);
  const [a, b, c, hit] = [0, 1, 2, 3].map(() => new Vector3());
  const found: number[] = [];
  for (let i = 0; i < mesh.indices.length; i += 3) {
    for (const [n, corner] of [a, b, c].entries()) corner.fromArray(mesh.positions, 3 * mesh.indices[i + n]);
    if (ray.intersectTriangle(a, b, c, false, hit)) found.push(hit.distanceTo(ray.origin));
  }
  return found;
}

test('at every level of detail the land stays off an open road, and out of a tunnel', () => {
  const source = open(HILLS);
  const { ribbons } = source.streets(-1000, -1000, 2000, 0.005, false);
  expect(new Set(ribbons.map(({ structure }) => structure))).toContain('tunnel');
  const upward = new Vector3(0, 0, 1);
  for (const side of [32, 128, 512]) {
    const tiles = new Map<string, ReturnType<typeof buildGround>>();
    let covered = 0;
    for (const look of ribbons) {
      const stations = stationsOf(look);
      const between = stations
        .slice(1)
        .flatMap((to, i) => [0.1, 0.5, 0.9].map((share) => stations[i].at(0, 0.2).lerp(to.at(-1, -0.2), share)));
      for (const point of between) {
        const id = tileAt(source, point, side);
        const tile = tiles.get(`${id.x} ${id.y}`) ?? buildGround(source, id, 'low');
        tiles.set(`${id.x} ${id.y}`, tile);
        const above = hits(tile, point, upward);
        if (look.structure === 'tunnel') covered += above.length;
        expect(
          above.filter((height) => look.structure !== 'tunnel' || height < 5),
          `${side} m, at ${[...point]}`,
        ).toEqual([]);
      }
    }
    expect(covered).toBeGreaterThan(0);
  }
});

test('a road is drawn within 2 cm of where it is driven on, on every tier', () => {
  const source = open(HILLS);
  const exact = source.streets(-1000, -1000, 2000, 0.001, false).ribbons.flatMap(stationsOf);
  const points = exact.filter((_, i) => i % 9 === 4).map((station) => station.at(0, 2));
  expect(points.length).toBeGreaterThan(10);
  for (const tier of ['low', 'high'] as const) {
    for (const point of points) {
      // A piece of road belongs to the tile that holds its middle.
      const around = [-12, 12].flatMap((x) =>
        [-12, 12].map((y) => JSON.stringify(tileAt(source, new Vector3(x, y, 0).add(point), 64))),
      );
      const meshes = [...new Set(around)].map((id) => buildStreets(source, JSON.parse(id), tier).solid);
      const drops = meshes.flatMap((mesh) => hits(mesh, point.clone().setZ(point.z + 1), new Vector3(0, 0, -1)));
      expect(Math.abs(Math.min(...drops) - 1)).toBeLessThan(0.02);
    }
  }
});

test('a hipped roof covers its outline once, and rises to the ridge that its width gives', () => {
  const ring = (...numbers: number[]) => numbers.flatMap((x, i) => (i % 2 ? [] : [new Vector3(x, numbers[i + 1], 0)]));
  const seenFromAbove = (rings: Vector3[][]) => {
    const flat = rings.flat().map((point) => point.clone().setZ(0));
    return triangulate(rings).reduce((sum, [a, b, c]) => sum + new Triangle(flat[a], flat[b], flat[c]).getArea(), 0);
  };
  for (const [rings, area, halfWidth] of [
    [[ring(0, 0, 12, 0, 12, 8, 0, 8)], 96, 4],
    [[ring(0, 0, 20, 0, 20, 6, 6, 6, 6, 20, 0, 20)], 204, 3],
    [[ring(0, 0, 30, 0, 30, 30, 0, 30), ring(7, 7, 7, 23, 23, 23, 23, 7)], 644, 3.5],
  ] as [Vector3[][], number, number][]) {
    const { slopes, top } = hipped(rings, 10, 0.5);
    const covered = slopes.reduce((sum, slope) => sum + seenFromAbove([slope]), top.length ? seenFromAbove(top) : 0);
    expect(covered).toBeCloseTo(area, 3);
    expect(Math.max(...slopes.flat().map(({ z }) => z))).toBeCloseTo(0.5 * halfWidth, 3);
  }
});

test("under a sun at 45 degrees, a building's shadow is as long as it is tall", () => {
  const { center, away, side, texels, map } = buildShade(open(CORNER), [60, 60], 'high');
  const isDark = (x: number, y: number) => {
    const [east, north] = [x - center[0], y - center[1]];
    const [column, row] = [east * away[0] + north * away[1], north * away[0] - east * away[1]].map((meters) =>
      Math.floor((meters / side + 0.5) * texels),
    );
    return DataUtils.fromHalfFloat(map[2 * (row * texels + column)]) > 0;
  };
  expect([48, 72, 88, 93].map((x) => isDark(x, 60))).toEqual([false, true, true, false]);
  expect([48, 52, 68, 72].map((y) => isDark(80, y))).toEqual([false, true, true, false]);
});

test("the page lights the lens that a signal's program calls for", async ({ game }, info) => {
  const { posts } = open(CORNER).streets(-100, -100, 200, 0.01, true);
  const ahead = posts.filter(({ kind, heading }) => kind === 'signal' && Math.cos(heading) > 0.9);
  const lenses = lensesOf(ahead[0]);
  const lit = (time: number) =>
    lenses.filter(({ cycle, from, span }) => (((time - from) % cycle) + cycle) % cycle < span);

  const file = info.outputPath('corner.toml');
  writeFileSync(file, CORNER);
  const server = await serve('free', '--vehicle', 'sedan', '--world', file);
  await openRide(game.page, `${server.url}?${MANUAL}`);
  await drawInFull(game.page);
  // Only a lens is so pure a green.
  const greenPixels = () =>
    game.page.evaluate(() => {
      window.skidpad.draw();
      const view = document.querySelector('canvas') as HTMLCanvasElement;
      const copy = new OffscreenCanvas(view.width, view.height).getContext('2d');
      copy.drawImage(view, 0, 0);
      const { data } = copy.getImageData(0, 0, view.width, view.height);
      return data.filter((red, i) => i % 4 === 0 && red < 80 && data[i + 1] > 190 && data[i + 2] < 180).length;
    });
  const seen = new Map<string, number>();
  for (let frame = await game.step(1); seen.size < 3; frame = await game.step(2000)) {
    expect(frame.tick).toBeLessThan(1000 * (lenses[0].cycle + 2));
    const aspects = new Set(lit(frame.time).map(({ aspect }) => aspect));
    expect(aspects.size).toBe(1);
    const [aspect] = aspects;
    if (!seen.has(aspect)) seen.set(aspect, await greenPixels());
  }
  await server.stop();
  // While it is red, the greens of the cross street and of its walkers show from the side.
  for (const other of ['amber', 'red']) expect(seen.get('green')).toBeGreaterThan(seen.get(other) ?? Infinity);
});
