// Which part of the map is on the screen.

import type { Draft } from '../generated/types/Draft';
import type { Overview } from '../view/build/protocol';
import { itemsOf, type Point, placeOf } from './items';

/** Meters in a pixel: the nearest, and the farthest on an endless plane. */
const NEAREST = 0.04;
const FARTHEST = 4;
/** The least and the most that a first view shows across, m. */
const FIRST_VIEW = [120, 1500];

export class Viewport {
  constructor(
    /** Of the screen, in pixels. */
    readonly size: Point,
    readonly center: Point,
    /** Meters in a pixel. */
    readonly scale: number,
  ) {}

  /** Shows all of the lesson, or if there is none yet, the terrain. */
  static fitting(size: Point, draft: Draft, { bounds, start }: Overview): Viewport {
    const placed = itemsOf(draft).flatMap((item) => [placeOf(draft, item) as Point]);
    const isWhole = placed.length === 0 && bounds && bounds.max[0] - bounds.min[0] <= FIRST_VIEW[1];
    const points = placed.length > 0 ? placed : isWhole ? [bounds.min, bounds.max] : [start];
    const [least, most] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(...points.map((p) => p[axis]))));
    const leastSpan = FIRST_VIEW[bounds && placed.length === 0 ? 1 : 0];
    const span = (axis: number) =>
      isWhole ? 1.12 * (most[axis] - least[axis]) : Math.max(1.4 * (most[axis] - least[axis]), leastSpan);
    const center: Point = [(least[0] + most[0]) / 2, (least[1] + most[1]) / 2];
    return new Viewport(size, center, Math.max(span(0) / size[0], span(1) / size[1], NEAREST));
  }

  get middle(): Point {
    return [this.size[0] / 2, this.size[1] / 2];
  }

  toScreen([x, y]: Point): Point {
    const { middle, center, scale } = this;
    return [middle[0] + (x - center[0]) / scale, middle[1] - (y - center[1]) / scale];
  }

  toWorld([x, y]: Point): Point {
    const { middle, center, scale } = this;
    return [center[0] + (x - middle[0]) * scale, center[1] - (y - middle[1]) * scale];
  }

  shows(at: Point): boolean {
    return this.toScreen(at).every((pixel, axis) => Math.abs(pixel / this.size[axis] - 0.5) < 0.45);
  }

  /** Moves the ground under the pixel `from` to the pixel `to`, enlarged by `zoom`. It never loses the terrain. */
  moved(from: Point, to: Point, zoom: number, { bounds }: Overview): Viewport {
    const width = bounds ? Math.max(bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1]) : 0;
    const farthest = bounds ? Math.max((2 * width) / Math.min(...this.size), this.scale) : FARTHEST;
    const scale = Math.min(Math.max(this.scale / zoom, NEAREST), farthest);
    const [held, landed] = [this.toWorld(from), new Viewport(this.size, this.center, scale).toWorld(to)];
    const center = this.center.map((value, axis) => {
      const shifted = value + held[axis] - landed[axis];
      return bounds ? Math.min(Math.max(shifted, bounds.min[axis]), bounds.max[axis]) : shifted;
    });
    return new Viewport(this.size, center as Point, scale);
  }
}
