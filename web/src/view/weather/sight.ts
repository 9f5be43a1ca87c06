// Which lamps the camera can see. A reflection lies nearer than what hides its lamp, so depth cannot tell.

import * as THREE from 'three';
import type { TileWorker } from '../tile-worker';

/** The worker is asked this often, s, and a lamp fades in or out in this long. */
const [PERIOD, FADE] = [0.15, 0.2];
/** A line stops this short of a lamp, m, so that its own post does not hide it. */
const SHORT = 1;

export class Sight {
  private known = new Map<string, { isSeen: boolean; share: number }>();
  private wanted = new Map<string, THREE.Vector3>();
  private asked = Number.NaN;
  private seconds = 0;
  private isWaiting = false;

  constructor(private readonly worker: TileWorker) {}

  /** How much of a point in the world is seen, 0 to 1; `unknown` until the worker has said. */
  of(name: string, at: THREE.Vector3, unknown = 0): number {
    this.wanted.set(name, at);
    return this.known.get(name)?.share ?? unknown;
  }

  /** Ends a frame. `seconds` is any steady clock. */
  look(eye: THREE.Vector3, seconds: number): void {
    const step = Math.abs(seconds - this.seconds) / FADE;
    for (const it of this.known.values()) it.share = THREE.MathUtils.clamp(it.share + (it.isSeen ? step : -step), 0, 1);
    const { wanted } = this;
    [this.seconds, this.wanted] = [seconds, new Map()];
    const age = Math.abs(seconds - this.asked);
    const isDue = !(age < PERIOD) || [...wanted.keys()].some((name) => !this.known.has(name));
    if (this.isWaiting || !isDue || wanted.size === 0) return;
    [this.asked, this.isWaiting] = [seconds, true];
    const line = (at: THREE.Vector3) => [...eye, ...at.clone().lerp(eye, Math.min(SHORT / at.distanceTo(eye), 0.5))];
    this.worker.run('sees', [...wanted.values()].map(line)).then((answers) => {
      const share = (name: string, i: number) => (age < 1 ? this.known.get(name)?.share : null) ?? Number(answers[i]);
      this.known = new Map([...wanted.keys()].map((name, i) => [name, { isSeen: answers[i], share: share(name, i) }]));
      this.isWaiting = false;
    });
  }
}
