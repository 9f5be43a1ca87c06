// Plays, holds and scrubs a debrief or a recording.

import type { Command } from '../generated/types/Command';
import type { PlaybackFrame } from '../generated/types/PlaybackFrame';
import type { ShownFrame } from '../host/host';

/** In multiples of real time. */
const RATES = { debrief: [0.1, 0.35, 0.6, 1], recording: [0.25, 0.5, 1, 2, 4, 8] };
/** A held key crosses a short playback in this long, s, and a long one at no less than real time. */
const SCRUB_ACROSS = { short: 4, long: 15 };

export function playbackOf(frame: ShownFrame | undefined): PlaybackFrame | undefined {
  return (frame?.debrief ?? frame?.replay)?.playback;
}

export class Player {
  /** Where a held key has got to; frames come too late to tell. */
  private scrubbing?: number;
  private resumeAt?: number;

  constructor(
    private readonly frame: () => ShownFrame | undefined,
    private readonly send: (command: Command) => void,
  ) {}

  /** The rate at which it plays, or would. */
  get rate(): number {
    return playbackOf(this.frame())?.rate || this.resumeAt || 1;
  }

  toggle() {
    if (playbackOf(this.frame())?.rate) this.hold();
    else this.send({ type: 'play', rate: this.rate });
  }

  seek(seconds: number) {
    this.hold();
    this.send({ type: 'seek', seconds });
  }

  /** `seconds` is how long a key has been held since the last call, negative for backward; 0 once it is let go. */
  scrub(seconds: number) {
    const playback = playbackOf(this.frame());
    if (!playback || seconds === 0) {
      this.scrubbing = undefined;
      return;
    }
    const { position, length } = playback;
    const pace = Math.max(Math.min(1, length / SCRUB_ACROSS.short), length / SCRUB_ACROSS.long);
    this.scrubbing = Math.min(length, Math.max(0, (this.scrubbing ?? position) + seconds * pace));
    this.seek(this.scrubbing);
  }

  /** To the next faster rate or the next slower. With `wrap` the fastest is followed by the slowest. */
  shift(step: 1 | -1, wrap = false) {
    const rates = this.frame()?.debrief ? RATES.debrief : RATES.recording;
    const next = step > 0 ? rates.find((rate) => rate > this.rate) : rates.findLast((rate) => rate < this.rate);
    this.send({ type: 'play', rate: next ?? (wrap ? rates[0] : this.rate) });
  }

  private hold() {
    this.resumeAt = this.rate;
    this.send({ type: 'play', rate: 0 });
  }
}
