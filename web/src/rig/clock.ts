// Tells the rig's time in this window, and which frame belongs to it. Windows that draw together then draw one instant.

/** The clocks of two machines drift apart, so what was learned of their difference is forgotten after this long, ms. */
const MEMORY = 4000;
/** What is drawn lies this far back, ms, so that its frame has reached every window. */
const MARGIN = 2;
/** They come 8 ms apart. */
const KEPT = 16;

export interface Timed<T> {
  frame: T;
  /** On the rig's clock, ms. */
  made: number;
}

export class RigClock<T> {
  private readonly frames: Timed<T>[] = [];
  /** The page's clock less the rig's, ms: the least gap seen before `since` and after it. A message can only be late. */
  private gaps = [Infinity, Infinity];
  private since = -Infinity;

  /** `now` is on the page's clock, ms, as it is below. */
  add(frame: T, made: number, now: number) {
    if (now - this.since > MEMORY) [this.gaps, this.since] = [[this.gaps[1], Infinity], now];
    this.gaps[1] = Math.min(this.gaps[1], now - made);
    if (this.frames.push({ frame, made }) > KEPT) this.frames.shift();
  }

  /** Those so far belong to another scene. */
  forgetFrames() {
    this.frames.length = 0;
  }

  rigTime(now: number): number {
    return now - Math.min(...this.gaps);
  }

  /** What to draw for the refresh at `now`, and its age, ms. */
  at(now: number): (Timed<T> & { age: number }) | undefined {
    const time = this.rigTime(now) - MARGIN;
    const due = this.frames.findLast(({ made }) => made <= time) ?? this.frames[0];
    return due && { ...due, age: Math.max(0, time - due.made) };
  }
}
