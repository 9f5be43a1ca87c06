// A piece of a user's mesh, lit like the props.

import { Box3 } from 'three';
import { sunlight } from '../sunlight';
import type { BatchData } from './batch';
import type { Source } from './patch';

export function buildMeshChunk(source: Source, index: number): BatchData {
  const { origin, positions, normals, colors, indices } = source.meshChunk(index);
  const { sun } = source.scenery;
  const count = positions.length / 3;
  for (let i = 0; i < count; i++) {
    // Nothing outdoors is quite black.
    for (let c = 0; c < 3; c++) colors[i * 4 + c] = 26 + 0.86 * colors[i * 4 + c];
    colors[i * 4 + 3] *= sunlight(
      normals[i * 3] * sun[0] + normals[i * 3 + 1] * sun[1] + normals[i * 3 + 2] * sun[2],
      sun[2],
    );
  }
  const { min, max } = new Box3().setFromArray(positions);
  return { origin, min: min.toArray(), max: max.toArray(), positions, colors, sway: new Uint8Array(count), indices };
}
