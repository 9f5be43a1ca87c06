// What the driver should feel, over what the platform gives them.

import { useLayoutEffect, useRef } from 'preact/hooks';
import { Chart, COLORS, type Samples } from '../panel/chart';
import { type Shown, shown } from '../panel/units';
import { text } from '../text';
import './motion.css';

export const CUES = ['ax', 'ay', 'az', 'gx', 'gy', 'gz', 'travel'] as const;
export type Cue = (typeof CUES)[number];

interface Props {
  samples: Samples;
  /** The `span` seconds up to `until` are shown. */
  until: number;
  span: number;
}

function series(cue: Cue): Shown[] {
  if (cue === 'travel') return [{ name: 'travel_used', unit: '%', meaning: '', factor: 100 }];
  const unit = cue.startsWith('a') ? 'm/s²' : 'rad/s';
  return ['wanted', 'delivered'].map((side) => shown({ name: `${side}.${cue}`, unit, meaning: '' }, 'kmh'));
}

export function Legend() {
  return (
    <p class="motion-legend">
      {[text.motion.wanted, text.motion.delivered].map((words, index) => (
        <span key={words} class="series" style={{ '--tone': COLORS[index] }}>
          {words}
        </span>
      ))}
    </p>
  );
}

export function CuePlot({ cue, samples, until, span }: Props & { cue: Cue }) {
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<Chart>(undefined);
  useLayoutEffect(() => {
    if (!element.current) return;
    chart.current = new Chart(element.current, { name: 'time', unit: 's', meaning: '', factor: 1 }, series(cue));
    return () => chart.current?.destroy();
  }, [cue]);
  useLayoutEffect(() => void chart.current?.show(samples, until, span), [cue, samples, until, span]);
  return (
    <figure class={`plot motion-${cue}`}>
      <figcaption>
        <b>{text.motion.cues[cue]}</b>&ensp;<i>{series(cue)[0].unit}</i>
      </figcaption>
      <div ref={element} class="chart" role="img" aria-label={text.motion.cues[cue]} />
    </figure>
  );
}
