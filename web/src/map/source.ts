// Where a map's pictures come from.

import type { TileId } from '../generated/types/TileId';
import type { Overview } from '../view/build/protocol';

/** Along a tile's side. */
export const TILE_PIXELS = 256;

export interface MapTile {
  /** RGBA, row by row from the north-west. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** One for each world. */
export interface MapSource {
  overview: Overview;
  tile(id: TileId): Promise<MapTile>;
}
