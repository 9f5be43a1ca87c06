// The band that shows the most important warning, and what the hands would feel of it.

import type { AheadFrame } from '../generated/types/AheadFrame';
import { distanceIn, speedIn } from '../hud/format';
import type { Settings } from '../settings';
import { fill, text } from '../text';
import { LimitSign, Pictogram } from './symbols';

const HAPTICS = ['throttle', 'handle', 'glove'] as const;
const SYMBOLS = { curve: 'bend', brake_light: 'radio', junction: 'cross', collision: 'crash' } as const;
/** Nearer than this, m, a distance says nothing more. */
const HERE = 10;

export function WarningBand({ ahead: { warning, haptics }, units }: { ahead: AheadFrame; units: Settings['units'] }) {
  if (!warning?.is_seen) return null;
  const { danger, urgency, is_left } = warning;
  const words = text.assist.warnings;
  const exact = speedIn(units, warning.speed);
  // As on an advisory sign, and never above the safe speed.
  const speed = danger === 'curve' ? Math.max(5, 5 * Math.floor(exact / 5)) : exact;
  const figures = {
    speed: `${speed} ${text.page.phone.speed[units]}`,
    distance: distanceIn(units, 5 * Math.round(warning.distance / 5)),
  };
  const slow = warning.distance < HERE ? words.slow : words.slow_within;
  const junction = is_left ? words.from_left : words.from_right;
  const detail = { speed: slow, curve: slow, brake_light: words.heard, junction, collision: words.gap }[danger];
  return (
    <section class={`assist-warning ${urgency}`}>
      {danger === 'speed' ? (
        <LimitSign speed={speed} />
      ) : (
        <span class={is_left ? 'assist-symbol mirrored' : 'assist-symbol'}>
          <Pictogram name={SYMBOLS[danger]} />
        </span>
      )}
      <p>
        <b role="alert">{words[danger][urgency]}</b>
        <span>{fill(detail, figures)}</span>
      </p>
      <ul aria-hidden="true">
        {HAPTICS.map((name) => (
          <li key={name} title={words.haptics[name]} style={{ opacity: 0.25 + 0.75 * haptics[name] }}>
            <Pictogram name={name} />
          </li>
        ))}
      </ul>
    </section>
  );
}
