// A square of ground as the core samples it, and reading between its samples.

import type { Blocks } from '../../generated/types/Blocks';
import type { Scenery } from '../../generated/types/Scenery';
import type { Streets } from '../../generated/types/Streets';
import type { TileDetail } from '../../generated/types/TileDetail';
import type { TileId } from '../../generated/types/TileId';
import type { TreeLook } from '../../generated/types/TreeLook';
import type { Terrain } from '../../generated/wasm/skidpad.js';
import type { Daylight } from '../sunlight';

/** The core's `TileMesh`. */
export interface Samples {
  origin: [number, number, number];
  positions: Float32Array;
  normals: Float32Array;
  colors: Uint8Array;
  grain: Uint8Array;
  indices: Uint32Array;
  error: number;
  color_map: Uint8Array;
  grain_map: Uint8Array;
}

export interface Source {
  scenery: Scenery;
  light: Pick<Terrain, 'outdoors' | 'shade_for' | 'beams' | 'lamps' | 'sees'>;
  /** In place of the season's. */
  daylight?: Daylight;
  tile(id: TileId, detail: TileDetail): Samples;
  /** The trees on a tile that are not in `scenery`. */
  forest?(id: TileId): TreeLook[];
  meshChunk(index: number): Samples;
  /** Of the smooth ground, at `count` by `count` points, row by row from the south-west. */
  heights(west: number, south: number, spacing: number, count: number): Float32Array;
  /** The texts that signs have pictures of; null in a world without roads. */
  legends: string[] | null;
  streets(west: number, south: number, side: number, tolerance: number, isFurnished: boolean): Streets;
  blocks(west: number, south: number, side: number): Blocks;
  isByRoad(x: number, y: number): boolean;
}

export const tileSide = (scenery: Pick<Scenery, 'tile_size'>, level: number) => scenery.tile_size * 2 ** level;

/** The lowest level whose tiles are at least `side` across. */
export const levelFor = (scenery: Pick<Scenery, 'tile_size'>, side: number) =>
  Math.max(0, Math.ceil(Math.log2(side / scenery.tile_size)));

/** One channel of a square grid, `count` samples a side and `stride` numbers a sample, at `s` and `t` from 0 to 1. */
export function bilinear(
  grid: ArrayLike<number>,
  count: number,
  stride: number,
  channel: number,
  s: number,
  t: number,
): number {
  const x = Math.min(Math.max(s, 0), 0.999999) * (count - 1);
  const y = Math.min(Math.max(t, 0), 0.999999) * (count - 1);
  const i = Math.floor(x);
  const j = Math.floor(y);
  const south = (j * count + i) * stride + channel;
  const north = south + count * stride;
  const below = grid[south] + (grid[south + stride] - grid[south]) * (x - i);
  const above = grid[north] + (grid[north + stride] - grid[north]) * (x - i);
  return below + (above - below) * (y - j);
}

/** A tile that answers at world positions, m. */
export class Patch {
  readonly samples: Samples;
  readonly side: number;

  constructor(
    source: Source,
    id: TileId,
    readonly detail: TileDetail,
  ) {
    this.samples = source.tile(id, detail);
    this.side = tileSide(source.scenery, id.level);
  }

  height(x: number, y: number): number {
    return this.samples.origin[2] + this.read(this.samples.positions, this.detail.cells + 1, 3, 2, x, y);
  }

  normal(x: number, y: number, axis: number): number {
    return this.read(this.samples.normals, this.detail.cells + 1, 3, axis, x, y);
  }

  /** Red, green, blue or the sun's visibility, 0 to 255. */
  color(x: number, y: number, channel: number): number {
    const { texels, cells } = this.detail;
    return this.read(texels ? this.samples.color_map : this.samples.colors, texels || cells + 1, 4, channel, x, y);
  }

  /** How much of the ground is plants, 0 to 1. */
  plants(x: number, y: number): number {
    const { texels, cells } = this.detail;
    return this.read(texels ? this.samples.grain_map : this.samples.grain, texels || cells + 1, 4, 0, x, y) / 255;
  }

  private read(grid: ArrayLike<number>, count: number, stride: number, channel: number, x: number, y: number): number {
    const { origin } = this.samples;
    return bilinear(grid, count, stride, channel, (x - origin[0]) / this.side, (y - origin[1]) / this.side);
  }
}
