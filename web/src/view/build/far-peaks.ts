// A ring of mountains for the horizon of a world with no hills of its own.
// It travels with the camera, so it is never reached.

import { Matrix4, type Vector3 } from 'three';
import type { Scenery } from '../../generated/types/Scenery';
import { hash } from '../random';
import { Batch, type BatchData } from './batch';
import { Model, rgb, v } from './model';

const FOREST = rgb(0x6f9a8c);
const ROCK = rgb(0x93a0b8);
const SNOW = rgb(0xe6eefa);
const REGOLITH = rgb(0x8f8c87);
const SIDES = 150;
/** From the foot to the crest: distance as a share of the view distance, and height as a share of the crest's. */
const PROFILE = [
  [0.5, -0.02],
  [0.58, 0.2],
  [0.68, 0.42],
  [0.77, 0.7],
  [0.85, 1],
];

export function buildFarPeaks({ view_distance, slope, sun, season, body }: Scenery): BatchData | null {
  const tallest = view_distance * (body === 'moon' ? 0.07 : 0.15);
  const rings = PROFILE.map(([distance, share], row) =>
    Array.from({ length: SIDES }, (_, i) => {
      const angle = ((i + hash(i, row, 1) * 0.8) / SIDES) * 2 * Math.PI;
      const ridges = 1 - Math.abs(Math.sin(angle * 7 + row * 0.35 + 2 * Math.sin(angle * 3)));
      const crest = 0.38 + 0.14 * Math.sin(angle * 2) + 0.36 * ridges + 0.16 * hash(i, row, 2);
      const radius = view_distance * (distance + 0.03 * hash(i, row, 3));
      return v(Math.cos(angle) * radius, Math.sin(angle) * radius, tallest * share * crest);
    }),
  );
  const model = new Model();
  const facet = (points: Vector3[]) => {
    const height = (points[0].z + points[1].z + points[2].z) / (3 * tallest);
    const color = height > (season === 'winter' ? 0.08 : 0.42) ? SNOW : height > 0.2 ? ROCK : FOREST;
    model.face(points, body === 'moon' ? REGOLITH : color);
  };
  for (let row = 1; row < rings.length; row++) {
    for (let i = 0; i < SIDES; i++) {
      const [near, far, next] = [rings[row - 1], rings[row], (i + 1) % SIDES];
      facet([near[i], far[i], far[next]]);
      facet([near[i], far[next], near[next]]);
    }
  }
  const batch = new Batch(v(...sun));
  batch.add({ model, worldFromModel: new Matrix4().makeRotationY(-slope), sunShare: 1 });
  return batch.finish();
}
