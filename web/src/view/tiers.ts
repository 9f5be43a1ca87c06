// What each quality tier draws, and how the page picks one.

export type Tier = 'low' | 'medium' | 'high';

export interface TierSettings {
  /** Most pixels drawn per frame; a larger canvas is drawn smaller and scaled up. */
  pixels: number;
  /** The sun's shadow map: texels a side, and meters from its center to its edge. Null: baked shadows only. */
  shadows: { texels: number; reach: number; props: boolean } | null;
  ground: {
    /** Side of the smallest tile, m. */
    finest: number;
    /** Height samples a side; `finest / cells` is the spacing under the vehicle. */
    cells: number;
    /** Color samples a side. */
    texels: number;
    /** A tile is split when the viewer is nearer than this many of its sides. */
    split: number;
    /** Height error allowed when triangles are merged, as a share of the tile's side. */
    error: number;
    /** How many times that is allowed on the largest tiles, where only the skyline shows it. */
    farError: number;
    /** Whether light is baked into the color map, for the cheapest shader. */
    prelit: boolean;
  };
  props: {
    /** Side of the smallest batch of trees, rocks and houses, m. */
    finest: number;
    split: number;
    /** Detail of the nearest batches: 0 or less is the most, and each larger batch takes one step down. */
    detail: number;
    /** How far from the camera they are drawn, m. */
    reach: number;
    /** Most triangles for the trees of one batch. */
    triangles: number;
    /** Rocks smaller than this share of a batch's side are left out, except from the nearest batches. */
    smallest: number;
  };
  streets: {
    /** A square of roads and buildings is split when the viewer is nearer than this many of its sides. */
    split: number;
    /** How far from the camera they are drawn, m. */
    reach: number;
    /** Detail of the nearest squares: 0 is the most. Each larger square goes down by one step more than this. */
    detail: number;
    /** How far a road's surface may be from where it is driven on, as a share of its square's side. */
    error: number;
    /** Side of the largest squares that have paint, signs, signals and lamps, m. */
    furnished: number;
    /** The map of the shadows of buildings and trees: its texels a side, and its side, m. */
    shade: { texels: number; side: number };
  };
  /** How far grass and flowers grow from the camera, m, and tufts per square meter. */
  grass: { reach: number; density: number } | null;
}

export const TIERS: Record<Tier, TierSettings> = {
  low: {
    pixels: 1280 * 720,
    shadows: null,
    ground: { finest: 16, cells: 32, texels: 80, split: 0.55, error: 1 / 230, farError: 3.2, prelit: true },
    props: { finest: 32, split: 0.55, detail: 1, reach: 560, triangles: 1500, smallest: 1 / 110 },
    streets: { split: 0.55, reach: 320, detail: 1, error: 1 / 3200, furnished: 128, shade: { texels: 384, side: 420 } },
    grass: null,
  },
  medium: {
    pixels: 1600 * 900,
    shadows: { texels: 1024, reach: 10, props: false },
    ground: { finest: 16, cells: 32, texels: 112, split: 0.8, error: 1 / 800, farError: 2, prelit: false },
    props: { finest: 32, split: 0.9, detail: 0, reach: 1200, triangles: 9000, smallest: 1 / 250 },
    streets: { split: 0.6, reach: 1400, detail: 0, error: 1 / 6400, furnished: 256, shade: { texels: 768, side: 600 } },
    grass: { reach: 22, density: 3 },
  },
  high: {
    pixels: 2560 * 1440,
    shadows: { texels: 4096, reach: 48, props: true },
    ground: { finest: 16, cells: 64, texels: 128, split: 0.9, error: 1 / 1400, farError: 1.3, prelit: false },
    props: { finest: 32, split: 0.8, detail: -1, reach: 1800, triangles: 21_000, smallest: 1 / 500 },
    streets: {
      split: 0.65,
      reach: 1800,
      detail: 0,
      error: 1 / 6400,
      furnished: 256,
      shade: { texels: 1024, side: 800 },
    },
    grass: { reach: 38, density: 6 },
  },
};

/** Most pixels per frame of the lowest tier without a GPU, where each one costs. */
export const SOFTWARE_PIXELS = 720 * 405;

export const isSoftware = (renderer: string) => /swiftshader|llvmpipe|softpipe|software|basic render/i.test(renderer);

/** A first guess from the name of the graphics driver; `Governor` corrects it. */
export function guessTier(renderer: string): Tier {
  if (isSoftware(renderer)) return 'low';
  if (/intel(?!.*\barc\b)|mali|adreno|powervr|videocore|v3d/i.test(renderer)) return 'medium';
  return 'high';
}

export interface Quality {
  tier: Tier;
  /** Share of the tier's width and height in pixels that is drawn. */
  scale: number;
}

/** From best to cheapest, each with the frame time (s) above which the next is tried. */
const LADDER: (Quality & { slowest: number })[] = [
  { tier: 'high', scale: 1, slowest: 1 / 42 },
  { tier: 'high', scale: 0.75, slowest: 1 / 28 },
  { tier: 'medium', scale: 1, slowest: 1 / 28 },
  { tier: 'medium', scale: 0.75, slowest: 1 / 22 },
  { tier: 'low', scale: 1, slowest: 1 / 16 },
  { tier: 'low', scale: 0.85, slowest: 1 / 13 },
  { tier: 'low', scale: 0.7, slowest: Number.POSITIVE_INFINITY },
];
/** Seconds of frames behind each decision. */
const WINDOW = 2.5;
/** A longer gap between frames, s, is a pause or a hidden tab, and says nothing about the machine. */
const PAUSE = 1;

/** Steps quality down while frames are slow. It never steps up: a display's refresh rate hides any headroom. */
export class Governor {
  private rung: number;
  private intervals: number[] = [];
  private elapsed = 0;

  constructor(tier: Tier) {
    this.rung = LADDER.findIndex((rung) => rung.tier === tier);
  }

  /** Takes the seconds since the last frame, and returns a new quality when one is due. */
  frame(interval: number): Quality | null {
    if (interval > PAUSE) return null;
    this.intervals.push(interval);
    this.elapsed += interval;
    if (this.elapsed < WINDOW) return null;
    const median = this.intervals.sort((a, b) => a - b)[this.intervals.length >> 1];
    this.intervals = [];
    this.elapsed = 0;
    if (median <= LADDER[this.rung].slowest) return null;
    this.rung += 1;
    return LADDER[this.rung];
  }
}
