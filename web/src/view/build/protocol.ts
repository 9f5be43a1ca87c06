// What the page and the tile worker say to each other.

import type { OutdoorsFrame } from '../../generated/types/OutdoorsFrame';
import type { Scenery } from '../../generated/types/Scenery';
import type { Setup } from '../../generated/types/Setup';
import type { TileId } from '../../generated/types/TileId';
import type { MapTile } from '../../map/source';
import type { Daylight } from '../sunlight';
import type { Tier } from '../tiers';
import type { LampData } from '../weather/lamplight';
import type { BatchData } from './batch';
import type { GroundData } from './ground';
import type { LandShadows } from './land-shadows';
import type { LensData } from './lenses';
import type { StoneData } from './stones';
import type { StreetData } from './streets';
import type { TownShade } from './streets/shade';
import type { WaterData } from './water';

export interface Placement {
  /** World position from which vertices are measured, m. */
  origin: [number, number, number];
  /** Corners of a box around the vertices. */
  min: [number, number, number];
  max: [number, number, number];
}

/** The scenery without its long lists, which stay in the worker. */
export type Overview = Omit<
  Scenery,
  'trees' | 'rocks' | 'rock_shapes' | 'buildings' | 'solids' | 'barriers' | 'trails' | 'paving' | 'markings'
> & { isPaved: boolean; legends: string[] | null; outdoors: OutdoorsFrame };

export interface WorldFile {
  name: string;
  bytes: Uint8Array;
}

/** The worker's jobs. It answers each, in order. */
export interface Jobs {
  open(module: WebAssembly.Module, setup: Partial<Setup>, files: WorldFile[]): Overview;
  ground(id: TileId, tier: Tier): GroundData;
  props(id: TileId, tier: Tier): BatchData | null;
  grass(id: TileId, tier: Tier): BatchData | null;
  streets(id: TileId, tier: Tier): StreetData;
  townShade(around: number[], tier: Tier): TownShade;
  rocks(id: TileId, tier: Tier): StoneData | null;
  pebbles(id: TileId, tier: Tier): StoneData | null;
  landShadows(sun: number[], around: number[], texels: number): LandShadows;
  water(index: number): WaterData;
  farPeaks(): BatchData | null;
  meshChunk(index: number): BatchData;
  map(id: TileId): MapTile;
  /** Later tiles are built for this light. */
  shadeFor(sun: number[], daylight: Daylight): null;
  lamps(): LampData;
  lenses(x: number, y: number, reach: number): LensData[];
  /** For each line, as two points, whether nothing solid is on it. */
  sees(lines: number[][]): boolean[];
}

export interface Request {
  job: keyof Jobs;
  inputs: unknown[];
}

export type Reply = { result: unknown } | { error: unknown };
