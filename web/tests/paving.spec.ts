// Paving, paint and texts as they are meshed, which needs no browser.

import { expect, test } from '@playwright/test';
import { Ray, Triangle, Vector3 } from 'three';
import type { Lettering } from '../src/generated/types/Lettering';
import { layOut } from '../src/view/build/atlas';
import { KIND } from '../src/view/build/decals';
import { buildGround } from '../src/view/build/ground';
import { openSource } from '../src/view/build/source';
import { simulator } from './core';

const open = (world: string) => openSource(simulator(), { world }, []);

function trianglesOf({ positions, indices }: { positions: Float32Array; indices: ArrayLike<number> }): Triangle[] {
  const corner = (i: number) => new Vector3().fromArray(positions, indices[i] * 3);
  return Array.from(
    { length: indices.length / 3 },
    (_, n) => new Triangle(corner(3 * n), corner(3 * n + 1), corner(3 * n + 2)),
  );
}

test('paving and paint lie in the drawn ground at every level, and cover a lane exactly', () => {
  const source = open('proving-ground');
  const tileAt = (x: number, y: number, level: number) =>
    buildGround(source, { level, x: Math.floor(x / (8 << level)), y: Math.floor(y / (8 << level)) }, 'low');
  for (const level of [1, 3, 5]) {
    // The middle of the banked turn.
    const tile = tileAt(170, 365, level);
    const [ground, paving] = [trianglesOf(tile), tile.paving ? trianglesOf(tile.paving) : []];
    expect(paving.length).toBeGreaterThan(10);
    const gaps = paving.map((piece) => {
      const middle = piece.getMidpoint(new Vector3());
      const ray = new Ray(middle.clone().setZ(100), new Vector3(0, 0, -1));
      const hits = ground.flatMap(({ a, b, c }) => ray.intersectTriangle(a, b, c, true, new Vector3()) ?? []);
      return Math.min(...hits.map((hit) => hit.distanceTo(middle)));
    });
    expect(Math.max(...gaps.filter((_, n) => paving[n].getArea() > 1e-3))).toBeLessThan(1e-3);
  }

  // 16 m of the straight's northern 3 m.
  const { paving } = tileAt(8, -410, 1);
  const paved = paving
    ? trianglesOf(paving).filter((_, n) => paving.shapes[paving.indices[3 * n] * 4 + 3] === KIND.paving)
    : [];
  expect(paved.reduce((sum, piece) => sum + piece.getArea(), 0)).toBeCloseTo(48, 3);
  expect([tileAt(8, 20, 1).paving?.isWhole, paving?.isWhole]).toEqual([true, false]);
});

test('the valley has no paving', () => {
  const { paving, markings, letterings } = open('valley').scenery;
  expect([...paving, ...markings, ...letterings]).toEqual([]);
});

test('the most and the longest texts that a world may have fit their picture side by side', () => {
  const text = Array(6).fill('W'.repeat(40)).join('\n');
  const sign: Lettering = { text, position: [0, 0, 0], heading: 0, size: [53, 10], color: [0, 0, 0], board: null };
  const { cells, height } = layOut(Array(300).fill(sign));
  expect(height).toBeLessThanOrEqual(2048);
  expect(cells.filter((cell) => cell.left + cell.width > 1 || cell.top + cell.height > 1)).toEqual([]);
  const isAfter = (i: number) =>
    cells[i].left >= cells[i - 1].left + cells[i - 1].width || cells[i].top >= cells[i - 1].top + cells[i - 1].height;
  expect(cells.every((_, i) => i === 0 || isAfter(i))).toBe(true);
});
