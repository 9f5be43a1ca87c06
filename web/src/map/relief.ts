// The ground from above, point by point: its height, and its color in a light from the north-west, as maps have it.

import type { Bounds } from '../generated/types/Bounds';
import type { TileId } from '../generated/types/TileId';
import { Patch, type Source } from '../view/build/patch';
import { TILE_PIXELS } from './source';

export interface Relief {
  /** m. */
  height(x: number, y: number): number;
  /** Writes red, green and blue at `offset`. */
  paint(x: number, y: number, pixels: Uint8ClampedArray, offset: number): void;
}

/** Along the longer side of a mesh's picture. */
const MESH_PIXELS = 1536;
const PAPER = [253, 246, 226];
const SHADOW = [48, 62, 78];
/** The heights between contour lines from which the scale chooses, m. */
const CONTOURS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

export function reliefOf(source: Source, id: TileId): Relief {
  const { ground, bounds } = source.scenery;
  if (ground !== 'mesh' || !bounds) return fieldRelief(source, id);
  const relief = meshes.get(source) ?? meshRelief(source, bounds);
  meshes.set(source, relief);
  return relief;
}

const meshes = new WeakMap<Source, Relief>();

/** From -1 in shadow to 1 in full light, by the east and north parts of the ground's normal. */
function light(east: number, north: number): number {
  return Math.tanh(1.7 * (north - east));
}

/** Pales a color, so that what is marked on the map stands out, and tints it warm in the light and cool in shadow. */
function wash(value: number, channel: number, lit: number): number {
  const pale = value + 0.24 * (PAPER[channel] - value);
  return pale + (lit > 0 ? 0.45 * lit * (PAPER[channel] - pale) : 0.55 * lit * (pale - SHADOW[channel]));
}

function fieldRelief(source: Source, id: TileId): Relief {
  const patch = new Patch(source, id, { cells: TILE_PIXELS / 4, texels: TILE_PIXELS / 2, prop_shadows: false });
  const pixel = patch.side / TILE_PIXELS;
  const interval = CONTOURS.find((meters) => meters >= 4 * pixel) ?? Infinity;
  return {
    height: (x, y) => patch.height(x, y),
    paint(x, y, pixels, offset) {
      const [east, north, height] = [patch.normal(x, y, 0), patch.normal(x, y, 1), patch.height(x, y)];
      const slope = Math.sqrt(east * east + north * north);
      // Nearly level ground gets no contour lines, which would only trace its bumps.
      const toLine = slope > 0.04 ? Math.abs(height - Math.round(height / interval) * interval) / (slope * pixel) : 1;
      const lit = light(east, north) - (toLine < 1 ? (1 - toLine) * Math.min(0.3, 4 * (slope - 0.04)) : 0);
      for (let channel = 0; channel < 3; channel++) {
        pixels[offset + channel] = wash(patch.color(x, y, channel), channel, lit);
      }
    },
  };
}

/** A mesh has no tiles, so its highest faces are drawn once into a picture of their own. */
function meshRelief(source: Source, { min, max }: Bounds): Relief {
  const step = Math.max(max[0] - min[0], max[1] - min[1]) / MESH_PIXELS;
  const [columns, rows] = [0, 1].map((axis) => Math.ceil((max[axis] - min[axis]) / step) + 1);
  const heights = new Float32Array(columns * rows).fill(min[2] - 1);
  const picture = new Uint8ClampedArray(columns * rows * 3).fill(205);

  for (let chunk = 0; chunk < source.scenery.mesh_chunks; chunk++) {
    const { origin, positions, normals, colors, indices } = source.meshChunk(chunk);
    const along = (vertex: number, axis: number) => (origin[axis] + positions[vertex * 3 + axis] - min[axis]) / step;
    for (let face = 0; face < indices.length; face += 3) {
      const [a, b, c] = indices.subarray(face, face + 3);
      const [ax, ay, bx, by, cx, cy] = [along(a, 0), along(a, 1), along(b, 0), along(b, 1), along(c, 0), along(c, 1)];
      const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
      if (area === 0) continue;
      const upward = Math.sign(normals[a * 3 + 2]);
      const lit = light(upward * normals[a * 3], upward * normals[a * 3 + 1]);
      const [right, top] = [Math.min(Math.max(ax, bx, cx), columns - 1), Math.min(Math.max(ay, by, cy), rows - 1)];
      for (let y = Math.max(0, Math.ceil(Math.min(ay, by, cy))); y <= top; y++) {
        for (let x = Math.max(0, Math.ceil(Math.min(ax, bx, cx))); x <= right; x++) {
          const u = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
          const v = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
          if (u < -1e-6 || v < -1e-6 || u + v > 1 + 1e-6) continue;
          const mix = (values: ArrayLike<number>, stride: number, part: number) =>
            (1 - u - v) * values[a * stride + part] + u * values[b * stride + part] + v * values[c * stride + part];
          const [cell, height] = [y * columns + x, origin[2] + mix(positions, 3, 2)];
          if (height < heights[cell]) continue;
          heights[cell] = height;
          for (let part = 0; part < 3; part++) picture[cell * 3 + part] = wash(mix(colors, 4, part), part, lit);
        }
      }
    }
  }

  const index = (at: number, axis: number, count: number) =>
    Math.min(Math.max(Math.round((at - min[axis]) / step), 0), count - 1);
  const cellAt = (x: number, y: number) => index(y, 1, rows) * columns + index(x, 0, columns);
  return {
    height: (x, y) => heights[cellAt(x, y)],
    paint(x, y, pixels, offset) {
      const cell = cellAt(x, y);
      for (let part = 0; part < 3; part++) pixels[offset + part] = picture[cell * 3 + part];
    },
  };
}
