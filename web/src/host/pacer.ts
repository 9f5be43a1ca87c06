/** After a stall longer than this, ms, the lost time is given up: a rider must not crash in a burst of catching up. */
const CATCH_UP_LIMIT = 100;

/** Turns a clock into ticks that are due. */
export class Pacer {
  /** The clock's reading at which the last tick was due, ms. */
  reached = 0;
  private readonly tickLength: number;

  constructor(ticksPerSecond: number) {
    this.tickLength = 1000 / ticksPerSecond;
  }

  start(now: number) {
    this.reached = now;
  }

  take(now: number): number {
    this.reached = Math.max(this.reached, now - CATCH_UP_LIMIT);
    const ticks = Math.floor((now - this.reached) / this.tickLength);
    this.reached += ticks * this.tickLength;
    return ticks;
  }
}
