// What mouse, fingers and keys do on the map.

import type { Handle, Point } from './items';
import { placeOf } from './items';
import type { Session } from './session';
import type { Viewport } from './viewport';

/** A press that moves less than this is a click, px. */
const SLOP = 5;
/** What one press of an arrow key moves, px. */
const PAN_STEP = 16;
const NUDGE_STEP = 4;
export const ZOOM_STEP = 1.5;

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Partial<Record<string, number>> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };

export interface MapControl {
  view(): Viewport;
  /** As `Viewport.moved`. */
  shift(from: Point, to: Point, zoom: number): void;
}

export class Gestures {
  private readonly pointers = new Map<number, Point>();
  private press?: { from: Point; handle?: Handle; isDrag: boolean };

  constructor(
    private readonly session: Session,
    private readonly map: MapControl,
  ) {}

  readonly onPointerDown = (event: PointerEvent) => {
    if (event.button === 2) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, pixelOf(event));
    const isPlain = this.pointers.size === 1 && event.button === 0;
    const handle = isPlain ? handleOf(event.target as Element) : undefined;
    this.press = { from: pixelOf(event), handle, isDrag: !isPlain };
    if (handle) this.session.update({ selected: { list: handle.list, index: handle.index } });
  };

  readonly onPointerMove = (event: PointerEvent) => {
    const { press } = this;
    const [last, now] = [this.pointers.get(event.pointerId), pixelOf(event)];
    if (!last || !press) return;
    press.isDrag ||= distance(press.from, now) > SLOP;
    if (!press.isDrag) return;
    this.pointers.set(event.pointerId, now);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      this.map.shift(between(last, other), between(now, other), distance(now, other) / (distance(last, other) || 1));
    else if (press.handle) this.session.move(press.handle, this.map.view().toWorld(now), press);
    else this.map.shift(last, now, 1);
  };

  readonly onPointerUp = (event: PointerEvent) => {
    const { press } = this;
    const isClick = this.pointers.delete(event.pointerId) && press && !press.isDrag && !press.handle;
    if (isClick) this.session.put(this.map.view().toWorld(press.from));
  };

  readonly onPointerCancel = (event: PointerEvent) => {
    this.pointers.delete(event.pointerId);
  };

  readonly onWheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Control held; some wheels count lines.
    const pixels = event.deltaY * (event.deltaMode > 0 ? 30 : event.ctrlKey ? 5 : 1);
    this.map.shift(pixelOf(event), pixelOf(event), 2 ** Math.max(-1, Math.min(1, -pixels / 300)));
  };

  readonly onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const view = this.map.view();
    const { draft, selected } = this.session.value;
    const [arrow, zoom, at] = [ARROWS[event.key], ZOOMS[event.key], selected && placeOf(draft, selected)];
    const stepped = ([x, y]: Point, step: number): Point =>
      arrow ? [x + step * arrow[0], y + step * arrow[1]] : [x, y];
    if (arrow && event.shiftKey && selected && at)
      this.session.move(selected, view.toWorld(stepped(view.toScreen(at), NUDGE_STEP)), selected);
    else if (arrow || zoom) this.map.shift(stepped(view.middle, PAN_STEP), view.middle, zoom ?? 1);
    else if (event.key === 'Enter' || event.key === ' ') this.session.put(view.center);
    else return;
    event.preventDefault();
  };
}

function pixelOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function handleOf(target: Element): Handle | undefined {
  const handle = target.closest<SVGElement>('[data-handle]')?.dataset.handle;
  return handle ? JSON.parse(handle) : undefined;
}

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
