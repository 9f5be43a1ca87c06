// Dragging turns the camera; the wheel or a pinch moves it in and out. A click points at the ground.

import type { Command } from '../generated/types/Command';

/** For a drag across the view's whole height, rad. */
const TURN = 2.6;
/** Of the logarithm of the distance, per pixel of scrolling. */
const ZOOM = 0.001;
const PIXELS_PER_LINE = 33;
/** A pointer that comes up after moving less than this has clicked, in pixels. */
const CLICK = 8;

/** `clicked` gets the place from the view's middle, rightward and upward, in halves of its shorter side. */
export function watchPointer(
  canvas: HTMLCanvasElement,
  send: (command: Command) => void,
  clicked: (right: number, up: number) => void,
) {
  let moved = 0;
  const pointers = new Map<number, PointerEvent>();

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    moved = pointers.size > 1 || event.button !== 0 ? Infinity : 0;
  });
  canvas.addEventListener('pointerup', ({ pointerId, clientX, clientY }) => {
    if (!pointers.has(pointerId) || moved >= CLICK) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const half = Math.min(width, height) / 2;
    clicked((clientX - left - width / 2) / half, (top + height / 2 - clientY) / half);
  });
  canvas.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    moved += gap(last, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      send({ type: 'zoom', factor: gap(last, other) / gap(event, other) });
    } else {
      const turn = TURN / canvas.clientHeight;
      send({ type: 'orbit', yaw: (last.clientX - event.clientX) * turn, pitch: (event.clientY - last.clientY) * turn });
    }
  });
  canvas.addEventListener(
    'wheel',
    (event) => {
      // With Control it is the browser's zoom.
      if (event.ctrlKey) return;
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
      send({ type: 'zoom', factor: Math.exp(Math.max(-1, Math.min(1, pixels * ZOOM))) });
    },
    { passive: true },
  );
}

function gap(a: PointerEvent, b: PointerEvent): number {
  return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
}
