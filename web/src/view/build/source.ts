// The world as the core describes it, from the WebAssembly module.

import type { Setup } from '../../generated/types/Setup';
import { Files, initSync, Terrain, type Tile } from '../../generated/wasm/skidpad.js';
import type { Samples, Source } from './patch';
import type { WorldFile } from './protocol';
import { legendsOf } from './streets/swatches';

export function openSource(module: WebAssembly.Module, setup: Partial<Setup>, userFiles: WorldFile[]): Source {
  initSync({ module });
  const files = new Files();
  for (const { name, bytes } of userFiles) files.insert(name, bytes);
  const terrain = new Terrain(JSON.stringify(setup), files);
  files.free();
  const texts: string[] | null = JSON.parse(terrain.street_legends());
  return {
    scenery: JSON.parse(terrain.scenery()),
    light: terrain,
    tile: ({ level, x, y }, { cells, texels, prop_shadows }) =>
      take(terrain.tile(level, x, y, cells, texels, prop_shadows)),
    heights: (west, south, spacing, count) => terrain.heights(west, south, spacing, count),
    forest: ({ level, x, y }) => JSON.parse(terrain.forest(level, x, y)),
    meshChunk: (index) => take(terrain.mesh_chunk(index)),
    legends: texts && legendsOf(texts),
    streets: (...window) => JSON.parse(terrain.streets(...window)),
    blocks: (...window) => JSON.parse(terrain.blocks(...window)),
    isByRoad: (x, y) => terrain.is_by_road(x, y),
  };
}

/** Copies a tile out of the module's memory, and frees it there. */
function take(tile: Tile): Samples {
  const { origin, positions, normals, colors, grain, indices, error, color_map, grain_map } = tile;
  tile.free();
  const [x, y, z] = origin;
  return { origin: [x, y, z], positions, normals, colors, grain, indices, error, color_map, grain_map };
}
