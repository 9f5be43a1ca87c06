// The headlights' lamp among the dashboard's: green for the low beam and blue for the high.

import type { LightsFrame } from '../generated/types/LightsFrame';
import { fill, text } from '../text';
import { Icon } from './icons';

export function LightsLamp({ lights }: { lights: LightsFrame }) {
  if (lights.beam === 0 && lights.switch !== 'off') return null;
  const position = text.weather.positions[lights.switch ?? (lights.beam === 2 ? 'high' : 'low')];
  return (
    <li class={`lights-lamp beam-${lights.beam}`} aria-label={fill(text.weather.lamp, { position })}>
      <Icon name={lights.beam === 2 ? 'high_beam' : 'low_beam'} />
      {position}
    </li>
  );
}
