// The scrub bar of a debrief or a recording: speed as a line, the grip and balance used as a band under it.

import { useMemo } from 'preact/hooks';
import type { PlaybackFrame } from '../generated/types/PlaybackFrame';
import type { Device } from '../input/device';
import type { Player } from '../ride/player';
import type { Settings } from '../settings';
import { fill, text } from '../text';
import { speedIn } from './format';
import { Icon } from './icons';
import { WithKeys } from './keys';

interface Props {
  player: Player;
  playback: PlaybackFrame;
  /** Speed, m/s, and margin, at even steps. */
  trace: [number, number][];
  /** s. */
  crashes: number[];
  /** Drawn as a level line, m/s. */
  saferSpeed?: number | null;
  units: Settings['units'];
  device: Device;
}

export function Timeline({ player, playback, trace, crashes, saferSpeed, units, device }: Props) {
  const { position, length, rate } = playback;
  const words = text.page.timeline;
  const share = (seconds: number) => seconds / Math.max(length, 1e-3);
  const across = (seconds: number) => ({ left: `${(100 * share(seconds)).toFixed(1)}%` });
  const speed = (metersPerSecond: number) => `${speedIn(units, metersPerSecond)} ${text.page.phone.speed[units]}`;
  const [speedNow = 0, margin = 1] = trace[Math.round(share(position) * (trace.length - 1))] ?? [];
  const used = Math.round(100 * usedOf(margin));
  const top = 1.15 * Math.max(1, saferSpeed ?? 0, ...trace.map(([value]) => value));
  // Each frame brings its own copy of the same trace.
  const chart = useMemo(() => <Chart trace={trace} top={top} />, [trace.length, length, top]);

  return (
    <div class="timeline">
      <button type="button" class="play" aria-label={rate ? words.pause : words.play} onClick={() => player.toggle()}>
        <Icon name={rate ? 'pause' : 'play'} />
      </button>
      <div class="track">
        {chart}
        {saferSpeed != null && (
          <span class="safer" style={{ bottom: `${(100 * saferSpeed) / top}%` }}>
            <span>{fill(words.safer, { speed: speed(saferSpeed) })}</span>
          </span>
        )}
        {crashes.map((at) => (
          <span key={at} class="crash-mark" style={across(at)} title={words.crash}>
            <Icon name="cross" />
          </span>
        ))}
        <span class="playhead" style={across(position)} />
        <input
          type="range"
          max={length}
          step="any"
          value={position}
          aria-label={words.position}
          aria-valuetext={
            rate ? words.playing : fill(words.instant, { seconds: position.toFixed(1), speed: speed(speedNow), used })
          }
          onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <button type="button" class="rate" title={words.rate} onClick={() => player.shift(1, true)}>
        <span class="unseen">{words.rate}</span>
        {Number(player.rate.toFixed(2))}×
      </button>
      <p class="key">
        <span class="key-speed">
          {words.speed} <b>{speed(speedNow)}</b>
        </span>
        <span class="key-used">
          {words.used} <b>{used}%</b>
        </span>
        <span class="how">
          <WithKeys sentence={words.how[device]} device={device} />
        </span>
      </p>
    </div>
  );
}

function usedOf(margin: number): number {
  return Math.min(1, Math.max(0, 1 - margin));
}

function Chart({ trace, top }: { trace: [number, number][]; top: number }) {
  const line = (height: (sample: [number, number]) => number) =>
    trace.map((sample, index) => `${index} ${(1 - height(sample)).toFixed(3)}`).join('L');
  const last = trace.length - 1;
  if (last < 1) return null;
  return (
    <svg viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path class="used" d={`M0 1L${line(([, margin]) => usedOf(margin))}L${last} 1z`} />
      <path class="pace" d={`M${line(([speed]) => speed / top)}`} />
    </svg>
  );
}
