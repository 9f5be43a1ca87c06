// Measures how long an input waits to be seen: from the tick that reads it until a picture of that tick has been drawn.

/** Of the latest pictures. */
const KEPT = 240;
/** A longer gap between two is a pause in the drawing, ms. */
const PAUSE = 1000;

export class DelayMeter {
  /** For each picture: the wait of the first input that it shows and that of the last, ms. */
  private readonly waits: [number, number][] = [];
  private shown = -Infinity;

  /** A picture of the instant `shown` was finished at `now`. Both are on the rig's clock, ms. */
  add(shown: number, now: number) {
    if (shown <= this.shown) return;
    if (shown - this.shown < PAUSE && this.waits.push([now - this.shown, now - shown]) > KEPT) this.waits.shift();
    this.shown = shown;
  }

  /** Over inputs at all instants alike, ms. */
  read(): { mean: number; worst: number } | undefined {
    let [sum, span, worst] = [0, 0, 0];
    for (const [first, last] of this.waits) {
      sum += ((first + last) / 2) * (first - last);
      span += first - last;
      worst = Math.max(worst, first);
    }
    return span > 0 ? { mean: sum / span, worst } : undefined;
  }
}
