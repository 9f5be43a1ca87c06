// How often the page gets to draw.

/** Longer gaps are pauses, ms. */
const PAUSE = 1000;

let interval = 0;
let last: number | undefined;

function measure(now: number) {
  if (last && now - last < PAUSE) interval += 0.2 * (now - last - interval);
  last = now;
  requestAnimationFrame(measure);
}

/** Between pictures of late, ms. The first call starts the measuring. */
export function drawnEvery(): number {
  if (last === undefined) measure(0);
  return interval;
}
