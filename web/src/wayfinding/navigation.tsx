// The next turn of the route, and the turn signals.

import type { Direction } from '../generated/types/Direction';
import type { Frame } from '../generated/types/Frame';
import type { NavigationFrame } from '../generated/types/NavigationFrame';
import { distanceIn } from '../hud/format';
import type { Settings } from '../settings';
import { fill, text } from '../text';
import './wayfinding.css';

const ARROWS: Record<Direction, string> = {
  left: 'M16 21v-8a4 4 0 0 0-4-4H5M9.5 4.5 5 9l4.5 4.5',
  right: 'M8 21v-8a4 4 0 0 1 4-4h7M14.5 4.5 19 9l-4.5 4.5',
  back: 'M17 21V9a4.5 4.5 0 0 0-9 0v8M4 13.5 8 17.5l4-4',
  keep_left: 'M15 21v-6c0-3-3-5-8-10M6.5 10.5v-6h6',
  keep_right: 'M9 21v-6c0-3 3-5 8-10M17.5 10.5v-6h-6',
  arrive: 'M6 21V4M6 5h12l-3 4 3 4H6',
  off_road: 'M8 4 4 20M16 4l4 16M12 5v2M12 11v2M12 17v3',
  no_route: 'M12 3.5a8.5 8.5 0 1 0 .01 0M8 12h8',
};
/** Nearer than this, m, the vehicle is at the turn. */
const AT_HAND = 8;

export function Navigation({ navigation, units }: { navigation: NavigationFrame; units: Settings['units'] }) {
  const { instruction, distance, onto, remaining, time_left, destination, route } = navigation;
  const words = text.wayfinding;
  const isRouted = route.length > 0;
  const hasArrived = instruction === 'arrive' && distance < AT_HAND;
  // In steps of 50 ft or 10 m, so that it can be read while it counts down.
  const stride = units === 'mph' ? 15.24 : 10;
  const rounded = (meters: number) => distanceIn(units, stride * Math.round(meters / stride));
  const minutes = Math.max(1, Math.round(time_left / 60));
  return (
    <section class="wayfinder" aria-label={words.label}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={ARROWS[instruction]} />
      </svg>
      <div>
        <b>
          <span aria-live="polite">{hasArrived ? words.arrived : words.instructions[instruction]}</span>
          {distance >= AT_HAND && <i>{rounded(distance)}</i>}
        </b>
        {onto && <p>{onto}</p>}
      </div>
      <small>
        {isRouted && !hasArrived
          ? fill(words.left_to_go, { distance: rounded(remaining), minutes, destination })
          : destination}
      </small>
    </section>
  );
}

export function TurnSignal({ frame }: { frame: Frame }) {
  const { signal, is_blinking } = frame.vehicles[0].dash;
  if (signal === 0) return null;
  const side = signal > 0 ? 'left' : 'right';
  return (
    <svg
      class={`turn-signal ${side}${is_blinking ? ' lit' : ''}`}
      viewBox="0 0 24 24"
      role="img"
      aria-label={text.wayfinding.signal[side]}
    >
      <path d="M2 12 12 3v5.5h10v7H12V21z" />
    </svg>
  );
}
