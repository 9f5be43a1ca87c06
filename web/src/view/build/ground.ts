// A tile of ground, ready to draw: as few triangles as its error allows, with a skirt that hides the seams.

import Martini from '@mapbox/martini';
import { Vector3 } from 'three';
import type { Scenery } from '../../generated/types/Scenery';
import type { TileId } from '../../generated/types/TileId';
import { settingsOn, TILE_SLOPE } from '../moon/settings';
import { DAYLIGHT, sunlight } from '../sunlight';
import { TIERS, type Tier } from '../tiers';
import { bilinear, type Samples, type Source, tileSide } from './patch';
import { buildPaving, type PavingData } from './paving';
import type { Placement } from './protocol';
import { bedOf, fitLand } from './streets/bed';

export interface GroundData extends Placement {
  side: number;
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint16Array;
  texels: number;
  /** Color and the sun's visibility; or, where `grainMap` is null, the color as lit and the share of plants. */
  colorMap: Uint8Array;
  /** On the Moon: the height's gradient, the share of hard ground, and the brightness. */
  grainMap: Uint8Array | null;
  isRich: boolean;
  paving: PavingData | null;
  /** With paving, the sunlight on each texel. */
  lightMap: Uint8Array | null;
}

/** Height error of the finest tiles, m: half of the 2 cm allowed near a vehicle, leaving the rest to sampling. */
const FINEST_ERROR = 0.01;
/** Tiles of this side, m, get half of a tier's extra far error. */
const HALF_FAR = 300;
const meshers = new Map<number, Martini>();

export function buildGround(source: Source, id: TileId, tier: Tier): GroundData {
  const { body } = source.scenery;
  const { cells, texels, finest, error, farError, prelit } = settingsOn(body, tier).ground;
  const side = tileSide(source.scenery, id.level);
  const samples = source.tile(id, { cells, texels: body === 'moon' ? 0 : texels, prop_shadows: true });
  if (body === 'moon') [samples.color_map, samples.grain_map] = [samples.colors, slopeMap(samples)];
  const count = cells + 1;
  const heights = Float32Array.from({ length: count * count }, (_, i) => samples.positions[i * 3 + 2]);
  const mesher = meshers.get(count) ?? new Martini(count);
  meshers.set(count, mesher);
  const coarse = side * error * (1 + ((farError - 1) * side) / (side + HALF_FAR));
  const allowed = side <= finest ? FINEST_ERROR * (body === 'moon' && tier === 'low' ? 2 : 1) : coarse;
  const { vertices, triangles } = mesher.createTile(heights).getMesh(allowed);

  const positions: number[] = [];
  const normals: number[] = [];
  const addVertex = (vertex: number, drop: number) => {
    const at = (vertices[vertex * 2 + 1] * count + vertices[vertex * 2]) * 3;
    positions.push(samples.positions[at], samples.positions[at + 1], samples.positions[at + 2] - drop);
    normals.push(samples.normals[at], samples.normals[at + 1], samples.normals[at + 2]);
    return positions.length / 3 - 1;
  };
  for (let vertex = 0; vertex < vertices.length / 2; vertex++) addVertex(vertex, 0);

  // No deeper than the seam can be: software WebGL shades even the pixels that are hidden.
  const bed = bedOf(source, id, tier);
  const skirt = (2.5 * coarse + 2 * samples.error) * (bed ? 2 : 1);
  const onEdge = (a: number, b: number) => vertices[a] === vertices[b] && vertices[a] % cells === 0;
  const seams: number[][] = [];
  const faces: number[][] = [];
  for (let i = 0; i < triangles.length; i += 3) {
    // Martini winds for rows that run south; ours run north.
    const corners = [triangles[i], triangles[i + 2], triangles[i + 1]];
    faces.push(corners);
    for (const [n, a] of corners.entries()) {
      const b = corners[(n + 1) % 3];
      if (!onEdge(a * 2, b * 2) && !onEdge(a * 2 + 1, b * 2 + 1)) continue;
      const [underA, underB] = [addVertex(a, skirt), addVertex(b, skirt)];
      seams.push([a, underA, b], [b, underA, underB]);
    }
  }
  if (bed) {
    // Roads that are drawn over this tile may be a few sizes coarser than its bed.
    const gap = 0.02 + 4 * side * TIERS[tier].streets.error;
    fitLand(bed, new Vector3(...samples.origin), { positions, normals, faces, seams }, gap);
  }
  const indices = [...faces, ...seams].flat();

  const paving = buildPaving(source.scenery, samples.origin, side, positions, faces);
  const light = prelit || paving ? lightOn(samples, count, texels, source.scenery) : null;
  if (prelit && light) bakeLight(samples, light, source);
  return {
    origin: samples.origin,
    min: [0, 0, positions.reduce((least, z, i) => (i % 3 === 2 ? Math.min(least, z) : least), 0)],
    max: [side, side, heights.reduce((a, b) => Math.max(a, b))],
    side,
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    indices: new Uint16Array(indices),
    texels,
    colorMap: samples.color_map,
    grainMap: prelit ? null : samples.grain_map,
    isRich: tier !== 'low',
    paving,
    lightMap: paving && light && Uint8Array.from(light, (lit) => 255 * lit),
  };
}

/** One texel for each sample, so that the light shows relief that the mesh has left out. */
function slopeMap({ normals, grain, colors }: Samples): Uint8Array {
  const map = new Uint8ClampedArray(grain.length);
  for (let i = 0; i < grain.length / 4; i++) {
    for (const axis of [0, 1])
      map[4 * i + axis] = 127.5 * (1 - normals[3 * i + axis] / normals[3 * i + 2] / TILE_SLOPE);
    map[4 * i + 2] = grain[4 * i + 2];
    map[4 * i + 3] = (colors[4 * i] + colors[4 * i + 1] + colors[4 * i + 2]) / 3;
  }
  return new Uint8Array(map.buffer);
}

/** The sunlight on each texel, 0 to 1. */
function lightOn({ normals, color_map }: Samples, count: number, texels: number, { sun }: Scenery): Float32Array {
  const facing = Float32Array.from({ length: count * count }, (_, i) =>
    sunlight(normals[i * 3] * sun[0] + normals[i * 3 + 1] * sun[1] + normals[i * 3 + 2] * sun[2], sun[2]),
  );
  const light = new Float32Array(texels * texels);
  for (let row = 0, at = 0; row < texels; row++) {
    for (let column = 0; column < texels; column++, at++)
      light[at] =
        (bilinear(facing, count, 1, 0, column / (texels - 1), row / (texels - 1)) * color_map[at * 4 + 3]) / 255;
  }
  return light;
}

/** Lights the color map in place, which leaves the shader one map to read and nothing to work out. */
function bakeLight({ color_map, grain_map }: Samples, light: Float32Array, source: Source): void {
  const { shade, sunlit } = source.daylight ?? DAYLIGHT[source.scenery.season];
  for (let at = 0; at < color_map.length; at += 4) {
    for (let c = 0; c < 3; c++) {
      color_map[at + c] = Math.min(color_map[at + c] * (shade[c] + (sunlit[c] - shade[c]) * light[at / 4]), 255);
    }
    color_map[at + 3] = grain_map[at];
  }
}
