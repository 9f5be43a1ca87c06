// Draws any part of a world's map at any scale, from the tiles that it has, and fetches those that it lacks.

import type { TileId } from '../generated/types/TileId';
import { levelFor, tileSide } from '../view/build/patch';
import { type MapSource, TILE_PIXELS } from './source';

/** Beyond those on show, at a quarter of a megabyte each. */
const SPARE = 80;
/** How many levels up to look for a stand-in. */
const MOST_COARSER = 5;

/** A rectangle about a point, in world meters. */
export interface Extent {
  center: number[];
  half: number[];
}

const keyOf = ({ level, x, y }: TileId) => `${level} ${x} ${y}`;

export class MapTiles {
  /** In the order of their last use. */
  private readonly kept = new Map<string, HTMLCanvasElement>();
  private wanted: TileId[] = [];
  private shown = 0;
  private isFetching = false;

  /** `onTile` is called when there is more to draw. */
  constructor(
    private readonly source: MapSource,
    private readonly onTile: () => void,
  ) {}

  get isComplete(): boolean {
    return this.wanted.length === 0 && !this.isFetching;
  }

  /** The pen's origin must be the extent's center and its unit the meter, with x east and y south. */
  draw(pen: CanvasRenderingContext2D, { center, half }: Extent, metersPerPixel: number) {
    const { overview } = this.source;
    // Between half of its own size and a little over it.
    const level = levelFor(overview, 0.58 * metersPerPixel * TILE_PIXELS);
    const side = tileSide(overview, level);
    const [xs, ys] = [0, 1].map((axis) => [-1, 1].map((sign) => Math.floor((center[axis] + sign * half[axis]) / side)));
    this.wanted = [];
    this.shown = (xs[1] - xs[0] + 1) * (ys[1] - ys[0] + 1);
    for (let y = ys[0]; y <= ys[1]; y++) {
      for (let x = xs[0]; x <= xs[1]; x++) {
        if (!this.kept.has(keyOf({ level, x, y }))) this.wanted.push({ level, x, y });
        // One pixel of overlap hides the seams.
        this.drawBest(pen, { level, x, y }, x * side - center[0], center[1] - (y + 1) * side, side + metersPerPixel);
      }
    }
    const distance = ({ x, y }: TileId) => Math.hypot((x + 0.5) * side - center[0], (y + 0.5) * side - center[1]);
    this.wanted.sort((a, b) => distance(a) - distance(b));
    this.fetch();
  }

  /** Draws the tile, or else its part of a coarser one. */
  private drawBest(pen: CanvasRenderingContext2D, { level, x, y }: TileId, left: number, top: number, side: number) {
    for (let up = 0; up <= MOST_COARSER; up++) {
      const key = keyOf({ level: level + up, x: x >> up, y: y >> up });
      const tile = this.kept.get(key);
      if (!tile) continue;
      this.kept.delete(key);
      this.kept.set(key, tile);
      const [part, last] = [TILE_PIXELS >> up, (1 << up) - 1];
      return pen.drawImage(tile, (x & last) * part, (last - (y & last)) * part, part, part, left, top, side, side);
    }
  }

  /** One at a time, since the worker also builds the landscape. */
  private async fetch() {
    const id = this.isFetching ? undefined : this.wanted.shift();
    if (!id) return;
    this.isFetching = true;
    const tile = Object.assign(document.createElement('canvas'), { width: TILE_PIXELS, height: TILE_PIXELS });
    try {
      const { pixels } = await this.source.tile(id);
      tile.getContext('2d', { willReadFrequently: true })?.putImageData(new ImageData(pixels, TILE_PIXELS), 0, 0);
    } catch (error) {
      // The square stays blank, and is not asked for again.
      console.error(error);
    }
    this.kept.set(keyOf(id), tile);
    for (const key of this.kept.keys()) if (this.kept.size > this.shown + SPARE) this.kept.delete(key);
    this.isFetching = false;
    this.onTile();
  }
}
