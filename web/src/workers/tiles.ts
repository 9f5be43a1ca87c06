// Builds the landscape off the main thread, from its own copy of the world.

import { buildMapTile } from '../map/tile';
import { buildFarPeaks } from '../view/build/far-peaks';
import { buildGrass } from '../view/build/grass';
import { buildGround } from '../view/build/ground';
import { buildLandShadows } from '../view/build/land-shadows';
import { findLenses } from '../view/build/lenses';
import { buildMeshChunk } from '../view/build/mesh-chunk';
import type { Source } from '../view/build/patch';
import { buildProps } from '../view/build/props';
import type { Jobs, Reply, Request } from '../view/build/protocol';
import { openSource } from '../view/build/source';
import { buildPebbles, buildRocks } from '../view/build/stones';
import { buildStreets } from '../view/build/streets';
import { buildShade } from '../view/build/streets/shade';
import { buildWater } from '../view/build/water';

let source: Source;

const jobs: Jobs = {
  open(module, setup, files) {
    source = openSource(module, setup, files);
    const { trees, rocks, rock_shapes, buildings, solids, barriers, trails, paving, markings, ...overview } =
      source.scenery;
    const [{ legends }, outdoors] = [source, JSON.parse(source.light.outdoors())];
    return { ...overview, isPaved: paving.length > 0 || legends !== null, legends, outdoors };
  },
  ground: (id, tier) => buildGround(source, id, tier),
  props: (id, tier) => buildProps(source, id, tier),
  grass: (id, tier) => buildGrass(source, id, tier),
  streets: (id, tier) => buildStreets(source, id, tier),
  townShade: (around, tier) => buildShade(source, around, tier),
  rocks: (id, tier) => buildRocks(source, id, tier),
  pebbles: (id, tier) => buildPebbles(source, id, tier),
  landShadows: (sun, around, texels) => buildLandShadows(source, sun, around, texels),
  water: (index) => buildWater(source, index),
  farPeaks: () => buildFarPeaks(source.scenery),
  meshChunk: (index) => buildMeshChunk(source, index),
  map: (id) => buildMapTile(source, id),
  shadeFor([x, y, z], daylight) {
    source.light.shade_for(x, y, z);
    [source.scenery.sun, source.daylight] = [[x, y, z], daylight];
    return null;
  },
  lamps: () => ({ table: JSON.parse(source.light.beams()), posts: source.light.lamps() }),
  lenses: (x, y, reach) => findLenses(source, x, y, reach),
  sees: (lines) => lines.map((line) => source.light.sees(Float64Array.from(line))),
};

self.onmessage = ({ data }: MessageEvent<Request>) => {
  try {
    const result = (jobs[data.job] as (...inputs: unknown[]) => object | null)(...data.inputs);
    const arrays = (data.job === 'streets' ? Object.values(result ?? {}) : [result])
      .flatMap((part) => Object.values(part ?? {}))
      .filter(ArrayBuffer.isView);
    self.postMessage({ result } satisfies Reply, { transfer: arrays.map(({ buffer }) => buffer as ArrayBuffer) });
  } catch (error) {
    self.postMessage({ error } satisfies Reply);
  }
};
