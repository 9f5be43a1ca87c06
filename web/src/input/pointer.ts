// Dragging turns the camera; the wheel or a pinch moves it in and out.

import type { Command } from '../generated/types/Command';

/** For a drag across the view's whole height, rad. */
const TURN = 2.6;
/** Of the logarithm of the distance, per pixel of scrolling. */
const ZOOM = 0.001;
const PIXELS_PER_LINE = 33;

export function watchPointer(canvas: HTMLCanvasElement, send: (command: Command) => void) {
  const pointers = new Map<number, PointerEvent>();

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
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
