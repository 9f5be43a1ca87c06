// Plays the sound of whatever frame is on show. Browsers allow none before a person's first key, click or touch.

import { openSource, type Source } from './source';

/** Between frames sent to the synthesizer, ms. It has its own timer, since drawing may be slower. */
const PERIOD = 25;
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'gamepadconnected'];

export class Sound {
  private volume = 1;
  private offset = 0;
  /** 2, 6 for 5.1, or none on a page that only shows. */
  private speakers = 2;
  private timer?: ReturnType<typeof setInterval>;
  private output?: { context: AudioContext; gain: GainNode; meter: AnalyserNode };
  private source?: Promise<Source>;

  constructor(private readonly latest: () => { sound: readonly number[] } | undefined) {
    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), { capture: true });
    document.addEventListener('visibilitychange', () => this.follow());
  }

  /** 0 to 1, as a slider gives it. At 0 nothing is synthesized. */
  setVolume(volume: number) {
    this.volume = Number.isFinite(volume) ? Math.min(1, Math.max(0, volume)) : 0;
    if (navigator.userActivation?.hasBeenActive) this.wake();
    else this.follow();
  }

  /** dB over the volume. */
  setOffset(offset: number) {
    this.offset = offset;
    this.follow();
  }

  setSpeakers(count: 0 | 2 | 6) {
    if (count === this.speakers) return;
    this.speakers = count;
    clearInterval(this.timer);
    this.output?.context.close();
    this.output = this.source = undefined;
    this.setVolume(this.volume);
  }

  /** The way to the speakers, once a gesture has opened it. With too few of them, the browser mixes 5.1 down. */
  get destination(): AudioDestinationNode | undefined {
    return this.output?.context.destination;
  }

  /** The RMS level of the last moment that was played. */
  loudness(): number {
    if (this.output?.context.state !== 'running') return 0;
    const samples = new Float32Array(this.output.meter.fftSize);
    this.output.meter.getFloatTimeDomainData(samples);
    return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
  }

  private wake() {
    if (this.volume > 0 && this.speakers > 0 && typeof AudioContext === 'function') this.open();
    this.follow();
  }

  /** If it fails, the ride goes on in silence, and the next gesture tries again. */
  private async open() {
    if (this.source) return;
    const { speakers } = this;
    try {
      this.output ??= openOutput(this.speakers);
      const { context, gain } = this.output;
      this.source = openSource(context, this.speakers);
      const source = await this.source;
      if (context !== this.output?.context) return;
      source.node.connect(gain);
      this.timer = setInterval(() => context.state === 'running' && source.set(this.latest()?.sound ?? []), PERIOD);
    } catch (error) {
      if (speakers !== this.speakers) return;
      this.source = undefined;
      console.warn('There is no sound:', error);
    }
  }

  private follow() {
    if (!this.output) return;
    const { context, gain } = this.output;
    // Squared, the slider's travel is about even to the ear.
    gain.gain.setTargetAtTime(this.volume ** 2 * 10 ** (this.offset / 20), context.currentTime, 0.02);
    const change = this.volume > 0 && !document.hidden ? context.resume() : context.suspend();
    change.catch((error) => console.warn('There is no sound:', error));
  }
}

function openOutput(speakers: number) {
  // The least latency would crackle on a busy laptop.
  const context = new AudioContext({ latencyHint: 'balanced' });
  if (context.destination.maxChannelCount >= speakers) context.destination.channelCount = speakers;
  const gain = new GainNode(context, { gain: 0 });
  const meter = new AnalyserNode(context, { fftSize: 8192 });
  gain.connect(meter).connect(context.destination);
  return { context, gain, meter };
}
