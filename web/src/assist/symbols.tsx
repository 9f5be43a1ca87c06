// The assists' pictograms and signs. The cockpit's lamps use the same strokes.

import { fill, text } from '../text';

/** In a square of 24. */
export const STROKES = {
  cruise: 'M5.3 19a8.5 8.5 0 1 1 13.4 0M12 14l4-5M12 14v.1',
  rear: 'M4 17.5v-5L6.5 6h11l2.5 6.5v5zM4.5 12h15M6.5 17.5v2M17.5 17.5v2M7.3 14.8h.1M16.6 14.8h.1',
  leaf: 'M6 18C3 10 9 4.5 20 4.5c0 10-5 16-14 13.5zM4 21c2.5-5 5.5-8 10-10.5',
  foot: 'M3 20.5h11M4.5 16.5l-1-7.5 5-.8 1.5 3.5 7.5 1.5c2 .5 2 3.3-.5 3.3zM19.5 9.5v-6M17 6l2.5-2.5L22 6',
  bend: 'M8 21v-7c0-4 2-6 6-6h5M15.5 4l4 4-4 4',
  crash: 'M5 20v-4l2-5h10l2 5v4zM5.5 15.5h13M12 3v4M6 4.5l2 3M18 4.5l-2 3',
  radio: 'M5 21v-3.5l2-4.5h10l2 4.5V21zM5.5 17.5h13M8.8 9.6a4.5 4.5 0 0 1 6.4 0M6 6.5a8.5 8.5 0 0 1 12 0',
  cross: 'M8 21v-7M5 17l3-3 3 3M21 7H11M14 4l-3 3 3 3M3 7h2.5M7 2.5V4M3.5 3.5l1 1M3.5 10.5l1-1',
  throttle: 'M3 12h3M6 8.5h14.5v7H6zM10.5 8.5v7M15.5 8.5v7',
  handle: 'M3 15h18v5H3zM12 3v8M8.5 7.5 12 11l3.5-3.5',
  glove: 'M8.5 21 5 14.5c1.5-1.5 2.5-.5 3.5 1V6.5M12 12V4.5M15.5 12V6M8.5 21h8l2.5-6V9',
};

export function Pictogram({ name, class: more = '' }: { name: keyof typeof STROKES; class?: string }) {
  return (
    <svg class={`icon ${more}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

export function LimitSign({ speed }: { speed: number }) {
  return (
    <b
      class={speed < 100 ? 'assist-sign' : 'assist-sign wide'}
      role="img"
      aria-label={fill(text.assist.limit, { speed })}
    >
      {speed}
    </b>
  );
}
