// Gives up detail sooner than a screen needs to: in a headset, missed frames make people sick.

import type { Stage } from '../view/stage';

/** Frames a second, and the seconds over which they are counted. */
const SLOWEST = 60;
const WINDOW = 3;
/** A longer gap between frames, s, is a pause or a new world, and says nothing about the machine. */
const PAUSE = 0.5;

export class Pace {
  private frames = 0;
  private since = 0;
  private last = -Infinity;

  constructor(private readonly stage: Stage) {}

  frame(seconds: number) {
    const isOver = seconds - this.since >= WINDOW;
    const isBroken = seconds - this.last > PAUSE;
    const { tier } = this.stage;
    if (isOver && !isBroken && this.frames < SLOWEST * WINDOW && tier !== 'low')
      this.stage.setQuality(tier === 'high' ? 'medium' : 'low');
    if (isOver || isBroken) [this.frames, this.since] = [0, seconds];
    this.frames++;
    this.last = seconds;
  }
}
