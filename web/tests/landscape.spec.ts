// The landscape's streaming and meshing, which need no browser.

import { expect, test } from '@playwright/test';
import { Triangle, Vector3 } from 'three';
import { buildGround, type GroundData } from '../src/view/build/ground';
import { levelFor, Patch } from '../src/view/build/patch';
import { openSource } from '../src/view/build/source';
import { Quadtree } from '../src/view/quadtree';
import { Governor, guessTier, TIERS, type Tier } from '../src/view/tiers';
import { simulator } from './core';

test('tiles cover the ground once, finest under the viewer, and a long ride does not pile them up', async () => {
  const tree = new Quadtree<{ west: number; south: number; side: number; dispose(): void }>();
  tree.setLayout({ tileSize: 8, lowest: 1, highest: 7, split: 0.8, reach: 2000 });
  let alive = 0;
  for (let x = 0.5; x < 20_000; x += 137) {
    for (tree.select([[x, 3]]); tree.wanted.length > 0; tree.select([[x, 3]])) {
      for (const { id } of tree.wanted) {
        const side = 8 * 2 ** id.level;
        alive += 1;
        await tree.build(id, Promise.resolve({ west: id.x * side, south: id.y * side, side, dispose: () => alive-- }));
      }
    }
    const over = (px: number, py: number) =>
      tree.shown.filter(({ west, south, side }) => px >= west && px < west + side && py >= south && py < south + side);
    expect(over(x, 3).map(({ side }) => side)).toEqual([16]);
    expect([-1300, -90, -20, 40, 700].map((away) => over(x + away, away).length)).toEqual([1, 1, 1, 1, 1]);
    expect(alive).toBeLessThan(300);
  }
  tree.dispose();
  expect(alive).toBe(0);
});

test('quality falls while frames are slow, and not for a pause', () => {
  expect(guessTier('ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device))')).toBe('low');
  expect(guessTier('ANGLE (Intel, Mesa Intel(R) UHD Graphics 600)')).toBe('medium');
  const steps = (intervals: number[]) => {
    const governor = new Governor('high');
    return intervals.flatMap((interval) => governor.frame(interval)?.tier ?? []);
  };
  expect(steps(Array.from({ length: 2000 }, (_, i) => (i % 100 ? 1 / 60 : 30)))).toEqual([]);
  expect(steps(Array(2000).fill(1 / 8)).at(-1)).toBe('low');
});

function drawnHeight({ origin, positions, indices }: GroundData, x: number, y: number): number {
  const [point, weights] = [new Vector3(x - origin[0], y - origin[1], 0), new Vector3()];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [0, 1, 2].map((n) => new Vector3().fromArray(positions, indices[i + n] * 3));
    const heights = new Vector3(...corners.map(({ z }) => z));
    const [a, b, c] = corners.map((corner) => corner.setZ(0));
    if (Triangle.getBarycoord(point, a, b, c, weights) && Math.min(...weights) >= -1e-6)
      return origin[2] + weights.dot(heights);
  }
  return Number.NaN;
}

test("on every tier the valley's trails are drawn within 2 cm of the ground that is ridden", () => {
  const source = openSource(simulator(), { world: 'valley' }, []);
  const { scenery } = source;
  const points = scenery.trails.flatMap((trail) => trail.points.filter((_, i) => i % 40 === 0));
  expect(points.length).toBeGreaterThan(20);
  for (const tier of Object.keys(TIERS) as Tier[]) {
    const { finest } = TIERS[tier].ground;
    const errors = points.map(([x, y]) => {
      const id = { level: levelFor(scenery, finest), x: Math.floor(x / finest), y: Math.floor(y / finest) };
      const exact = new Patch(source, id, { cells: 128, texels: 0, prop_shadows: false });
      return Math.abs(drawnHeight(buildGround(source, id, tier), x, y) - exact.height(x, y));
    });
    expect(Math.max(...errors), tier).toBeLessThan(0.02);
  }
});
