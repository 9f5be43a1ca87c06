// The rover from above, nose up: each wheel as it is steered, with its slip and its sinkage beside it.

import type { MonitorFrame } from '../generated/types/MonitorFrame';
import type { Outline } from '../generated/types/Outline';
import { degrees } from '../hud/format';
import { text } from '../text';
import { fixed, slipLevel } from './figures';

/** Half the room for the rover, and where the bars beside it begin and end, in the drawing's units. */
const [HALF_LENGTH, HALF_WIDTH] = [45, 40];
const [BAR_FROM, BAR_LENGTH] = [52, 76];
/** A bar is full at a sinkage of this share of the wheel's radius. */
const DEEP = 0.5;

export function Plan({ monitor, outline }: { monitor: MonitorFrame; outline: Outline }) {
  const { wheels } = outline;
  const [rear, front] = [Math.min, Math.max].map((end) => end(...wheels.map(({ center }) => center[0])));
  const radius = Math.max(...wheels.map((wheel) => wheel.radius));
  const side = Math.max(...wheels.map(({ center }) => Math.abs(center[1])));
  const scale = Math.min(HALF_LENGTH / ((front - rear) / 2 + radius), HALF_WIDTH / (side + 0.7 * radius));
  const place = ([x, y]: number[]) => [-y * scale, ((front + rear) / 2 - x) * scale];
  const [length, width] = [Math.max(0.36 * (front - rear), radius) * scale, 0.55 * side * scale];
  const eye = outline.mounts.find(({ name }) => name === 'eye');
  // With more wheels in a row there is no room for figures.
  const hasFigures = wheels.length <= 6;
  return (
    <svg class="rover-plan" viewBox="-132 -50 264 100" role="img" aria-label={text.rover.wheels}>
      <path class="frame" d={wheels.map(({ center }) => `M0 ${0.5 * place(center)[1]}L${place(center)}`).join('')} />
      <rect class="hull" x={-width} y={-length} width={2 * width} height={2 * length} rx="4" />
      {monitor.mast && eye && (
        <g class="gaze" transform={`translate(${place(eye.at)}) rotate(${-degrees(monitor.mast[0])})`}>
          <path d="M0 0-13-23a26 26 0 0 1 26 0z" />
          <circle r="2.6" />
        </g>
      )}
      {wheels.map((wheel, index) => {
        const now = monitor.wheels[index];
        if (!now) return null;
        const [x, y] = place(wheel.center);
        const [across, along] = [wheel.width * scale, 2 * wheel.radius * scale];
        const way = x > 0 ? 1 : -1;
        const bar = (share: number, down: number) =>
          `M${way * BAR_FROM} ${y + down}h${way * Math.round(BAR_LENGTH * Math.min(1, Math.abs(share)))}`;
        return (
          <g key={wheel.name} class={now.touching ? slipLevel(now.slip) : 'aloft'}>
            <rect
              class="wheel"
              x={-across / 2}
              y={-along / 2}
              width={across}
              height={along}
              rx="2"
              transform={`translate(${x} ${y}) rotate(${-degrees(now.angle)})`}
            />
            {hasFigures && x !== 0 && (
              <>
                <text x={way * BAR_FROM} y={y} text-anchor={way > 0 ? 'start' : 'end'}>
                  {fixed(100 * now.slip, 0)}%
                </text>
                <text class="depth" x={way * (BAR_FROM + BAR_LENGTH)} y={y} text-anchor={way > 0 ? 'end' : 'start'}>
                  {now.touching ? `${fixed(1000 * now.sinkage, 0)} mm` : text.rover.aloft}
                </text>
                <path class="track" d={bar(1, 5) + bar(1, 9)} />
                <path class="bar" d={bar(now.slip, 5)} />
                <path class="bar depth" d={bar(now.sinkage / (DEEP * wheel.radius), 9)} />
              </>
            )}
          </g>
        );
      })}
    </svg>
  );
}
