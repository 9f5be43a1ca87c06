// The lean gauge, where four wheels have their balance: the machine from behind, and its angle in figures.

import type { Frame } from '../generated/types/Frame';
import { fill, text } from '../text';
import { Legend } from './balance';
import { degrees } from './format';
import { Icon, LEVEL_ICONS } from './icons';

/** In the gauge's own units: the tire's patch lies this far below the middle, and the scale this far from the patch. */
const PATCH = 17;
const SCALE = 43;
const TICKS = [-45, -30, -15, 0, 15, 30, 45];
/** The picture stops here, degrees. */
const FLAT = 80;

export function Lean({ frame, forces }: { frame: Frame; forces: boolean }) {
  const [{ lean, wheels, feet }] = frame.vehicles;
  const { level } = frame.phone;
  const words = text.page.lean;
  const angle = Math.round(degrees(lean));
  const turn = -Math.max(-FLAT, Math.min(FLAT, angle));
  const [x, y] = [Math.sin, Math.cos].map((part) => (SCALE * part((turn * Math.PI) / 180)).toFixed(1));
  const isFlying = wheels.every((wheel) => !wheel.touching);
  const state = Math.abs(angle) > 70 ? 'down' : isFlying ? 'airborne' : feet.length > 0 ? 'foot' : level;
  return (
    <section class={`balance lean-gauge ${level}`} aria-label={words.label}>
      <svg
        class="dial"
        viewBox="-50 -50 100 100"
        role="img"
        aria-label={fill(angle < 0 ? words.right : words.left, { degrees: Math.abs(angle) })}
      >
        <circle class="face" r="48" />
        <g transform={`translate(0 ${PATCH})`}>
          <path class="swept" d={`M0 0V${-SCALE}A${SCALE} ${SCALE} 0 0 ${Number(turn > 0)} ${x} ${-y}z`} />
          {TICKS.map((tick) => (
            <path key={tick} class="ahead" d={`M0 ${-SCALE - 5}v${tick ? -3 : -7}`} transform={`rotate(${tick})`} />
          ))}
          <path class="ahead" d="M-36 0h72" />
          <g class="machine" transform={`rotate(${turn})`}>
            <rect x="-3" y="-15" width="6" height="15" rx="3" />
            <path d="M-4-13l-3.5-9 1.5-5-4 3-1.5-2 5-7h13l5 7-1.5 2-4-3 1.5 5L4-13z" />
            <circle cy="-38.5" r="4.5" />
          </g>
        </g>
        <text y="39">{Math.abs(angle)}°</text>
      </svg>
      <div class="words">
        <b>
          <Icon name={LEVEL_ICONS[state === 'down' ? 'danger' : level]} />
          {words.states[state]}
        </b>
        <span>{words.advice}</span>
        {forces && <Legend />}
      </div>
    </section>
  );
}
