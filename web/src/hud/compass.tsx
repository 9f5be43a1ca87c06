import type { Target } from '../generated/types/Target';
import { fill, text } from '../text';
import { degrees } from './format';

const TICKS = Array.from({ length: 23 }, (_, index) => 15 * (index + 1)).filter((angle) => angle > 15 && angle < 345);

/** Up is straight ahead. The dial and the needle are layers of their own, which turn without being painted again. */
export function Compass({ heading, target }: { heading: number; target: Target | null }) {
  const hour = target && ((Math.round(-degrees(target.bearing) / 30) + 11) % 12) + 1;
  return (
    <div class="compass" role="img" aria-label={hour ? fill(text.page.phone.bearing, { hour }) : headingWords(heading)}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true" style={{ rotate: `${degrees(heading) - 90}deg` }}>
        {TICKS.map((angle) => (
          <path key={angle} class={angle % 90 ? 'tick' : 'tick major'} d="M0-44v5" transform={`rotate(${angle})`} />
        ))}
        <text y="-33">{text.page.phone.north}</text>
      </svg>
      <svg
        viewBox="-50 -50 100 100"
        aria-hidden="true"
        class={`needle ${target?.kind ?? 'none'}`}
        style={{ rotate: `${-degrees(target?.bearing ?? 0)}deg` }}
      >
        <path d="M0-27 17 20 0 11-17 20z" />
        <path class="shade" d="M0-27 17 20 0 11z" />
      </svg>
    </div>
  );
}

export function headingWords(heading: number): string {
  const eighth = ((Math.round(heading / (Math.PI / 4)) % 8) + 8) % 8;
  return fill(text.page.phone.heading, { cardinal: Object.values(text.page.phone.cardinals)[eighth] });
}
