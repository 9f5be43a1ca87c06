// Chooses the tiles to draw around the viewer, says which to build next, and forgets those left behind.

import type { TileId } from '../generated/types/TileId';

export interface Layout {
  /** Side of a tile of level 0, m. */
  tileSize: number;
  lowest: number;
  highest: number;
  /** A tile is split when a viewer is nearer than this many of its sides. */
  split: number;
  /** Tiles farther away than this, m, are not drawn. */
  reach: number;
}

export interface Wanted {
  id: TileId;
  /** The lower, the more it is missed: its parent's distance in sides, since four siblings are shown only together. */
  remoteness: number;
}

interface Entry<T> {
  /** Null where there is nothing to draw. */
  content: T | null;
  stale: boolean;
  lastUsed: number;
}

/** Tiles kept beyond those in use, for a rider who turns back or rewinds. */
const SPARE = 32;

const keyOf = ({ level, x, y }: TileId) => `${level} ${x} ${y}`;

export class Quadtree<T extends { dispose(): void }> {
  /** As of the last `select`: tiles that cover the ground once, with no overlap. */
  shown: T[] = [];
  /** As of the last `select`: tiles that are missing or stale, and not on their way. */
  wanted: Wanted[] = [];

  /** As of the last `select`: the least remoteness of a tile that has not come. */
  nearestMissing = 0;

  private readonly entries = new Map<string, Entry<T>>();
  private readonly building = new Set<string>();
  private layout: Layout | null = null;
  private pass = 0;

  /** Tiles already built are drawn until their replacements come. Null draws nothing. */
  setLayout(layout: Layout | null): void {
    this.layout = layout;
    for (const entry of this.entries.values()) entry.stale = true;
  }

  /** `viewers` are points on the map, m; the first one decides the reach. */
  select(viewers: readonly (readonly number[])[]): void {
    this.pass += 1;
    this.shown = [];
    this.wanted = [];
    this.nearestMissing = Infinity;
    if (this.layout) {
      const { tileSize, highest, reach } = this.layout;
      const cell = (axis: number, offset: number) =>
        Math.floor((viewers[0][axis] + offset) / (tileSize * 2 ** highest));
      for (let y = cell(1, -reach); y <= cell(1, reach); y++) {
        for (let x = cell(0, -reach); x <= cell(0, reach); x++)
          this.visit({ level: highest, x, y }, viewers, this.layout);
      }
    }
    const unused = [...this.entries].filter(([, entry]) => entry.lastUsed < this.pass);
    for (const [key, entry] of unused.sort((a, b) => b[1].lastUsed - a[1].lastUsed).slice(SPARE)) {
      entry.content?.dispose();
      this.entries.delete(key);
    }
  }

  /** Takes a tile off `wanted` until `building` settles. */
  async build(id: TileId, building: Promise<T | null>): Promise<void> {
    const [key, layout] = [keyOf(id), this.layout];
    this.building.add(key);
    this.wanted = this.wanted.filter((other) => other.id !== id);
    const content = await building;
    this.building.delete(key);
    this.entries.get(key)?.content?.dispose();
    this.entries.set(key, { content, stale: layout !== this.layout, lastUsed: this.pass });
  }

  dispose(): void {
    for (const { content } of this.entries.values()) content?.dispose();
    this.entries.clear();
  }

  /** Adds what covers this square to `shown`, and returns whether all of it is covered. */
  private visit(id: TileId, viewers: readonly (readonly number[])[], layout: Layout, parent?: number): boolean {
    const side = layout.tileSize * 2 ** id.level;
    const gap = (at: number, index: number) => Math.max(index * side - at, at - (index + 1) * side, 0);
    const distance = Math.min(...viewers.map(([x, y]) => Math.hypot(gap(x, id.x), gap(y, id.y))));
    if (distance > layout.reach) return true;

    const key = keyOf(id);
    const entry = this.entries.get(key);
    if (entry) entry.lastUsed = this.pass;
    const remoteness = parent ?? distance / side;
    if (!entry) this.nearestMissing = Math.min(this.nearestMissing, remoteness);
    if ((!entry || entry.stale) && !this.building.has(key)) this.wanted.push({ id, remoteness });

    const before = this.shown.length;
    if (id.level > layout.lowest && distance < layout.split * side) {
      const children = [0, 1, 2, 3].map((n) => ({
        level: id.level - 1,
        x: id.x * 2 + (n & 1),
        y: id.y * 2 + (n >> 1),
      }));
      if (children.map((child) => this.visit(child, viewers, layout, distance / side)).every(Boolean)) return true;
    }
    if (!entry) return false;
    this.shown.length = before;
    if (entry.content) this.shown.push(entry.content);
    return true;
  }
}
