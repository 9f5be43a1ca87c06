// Runs a ride or a recording on the worker's own clock, so that a slow frame never slows the physics.

import type { Scene } from '../generated/types/Scene';
import { Drive, initSync, watch_loading } from '../generated/wasm/skidpad';
import { asLocated } from '../host/host';
import { Pacer } from '../host/pacer';
import type { FromWorker, ToWorker } from '../host/protocol';
import { Line } from '../share/line';
import type { Seat } from '../share/protocol';
import { openDrive } from './physics-open';

/** Between wakes, ms. A frame's two poses cover 20 ms, which leaves room for a late timer. */
const PERIOD = 8;
/** Frames posted but not yet received. A busy page gets no more than these, so no backlog builds. */
const WINDOW = 3;
/** A page that draws slowly gets so many frames for each picture, and one at least this often, ms. */
const FRAMES_PER_DRAW = 2;
const LONGEST_PERIOD = 40;

/** The module's `Drive` or `Replay`. Values cross as JSON text. */
interface Engine {
  send(command: string): void;
  advance(ticks: number): void;
  frame(): string;
  scene(): string;
  revision(): number;
  log?(): string;
  set_sampling?(on: boolean): void;
  take_samples?(): Float64Array;
}

class Runner {
  private timer: number | undefined;
  private unreceived = 0;
  private unsent = false;
  private isSampling = false;
  /** The least time between frames, and when the last was made, ms. */
  private period = 0;
  private offered = 0;
  private line?: Line;

  constructor(
    private readonly drive: Engine,
    private readonly pacer: Pacer,
    /** Of the scene that the page has. */
    private revision: number,
  ) {}

  /** Takes the ride into a hub's shared world, once its clock runs. */
  join(seat: Seat) {
    if (!(this.drive instanceof Drive)) return;
    const catchUp = () => this.timer !== undefined && this.catchUp();
    this.line = new Line(this.drive, seat, (standing) => post({ type: 'standing', standing }), guard, catchUp);
  }

  handle(message: ToWorker) {
    if (message.type === 'command') {
      // Catching up first gives even the shortest tap of a key its true length.
      if (this.timer !== undefined) this.catchUp();
      this.drive.send(JSON.stringify(message.command));
    } else if (message.type === 'run') {
      clearInterval(this.timer);
      this.pacer.start(performance.now());
      this.timer = message.running ? setInterval(() => guard(() => this.wake()), PERIOD) : undefined;
    } else if (message.type === 'step') {
      this.drive.advance(message.ticks);
      post({ type: 'stepped', frame: this.frame() });
      this.offerSamples();
    } else if (message.type === 'sample') {
      this.isSampling = message.on;
      this.drive.set_sampling?.(message.on);
    } else if (message.type === 'log') {
      const commands = this.drive.log?.();
      const tick = this.line?.logEnds ?? JSON.parse(this.drive.frame()).tick;
      post({ type: 'log', log: commands ? { tick, commands } : undefined });
    } else if (message.type === 'hub') {
      this.line?.tell(message.message);
    } else if (message.type === 'received') {
      this.unreceived--;
      this.period = Math.min(message.drawnEvery / FRAMES_PER_DRAW, LONGEST_PERIOD);
      if (this.unsent) this.offerFrame();
    }
  }

  private wake() {
    this.catchUp();
    if (performance.now() - this.offered + PERIOD >= this.period) this.offerFrame();
  }

  private catchUp() {
    (this.line ?? this.drive).advance(this.pacer.take(performance.now()));
  }

  private offerFrame() {
    this.unsent = this.unreceived >= WINDOW;
    if (this.unsent) return;
    this.unreceived++;
    this.offered = performance.now();
    post({ type: 'frame', frame: this.frame(), made: this.pacer.reached });
    this.offerSamples();
  }

  private offerSamples() {
    const rows = this.isSampling ? this.drive.take_samples?.() : undefined;
    if (rows?.length) post({ type: 'samples', rows });
  }

  private frame(): string {
    const revision = this.drive.revision();
    if (revision !== this.revision) post({ type: 'scene', scene: JSON.parse(this.drive.scene()) });
    this.revision = revision;
    return this.drive.frame();
  }
}

let runner: Runner | undefined;

function open({ module, plan, dropped }: Extract<ToWorker, { type: 'open' }>) {
  initSync({ module });
  watch_loading({ report: (step, share) => post({ type: 'loading', step: JSON.parse(step), share }) });
  try {
    const opened = openDrive(plan, dropped);
    const scene: Scene = JSON.parse(opened.drive.scene());
    runner = new Runner(opened.drive, new Pacer(scene.tick_rate), scene.revision);
    if (opened.plan.seat) runner.join(opened.plan.seat);
    const catalog = JSON.parse(opened.drive.catalog());
    post({ type: 'opened', plan: opened.plan, scene, catalog, frame: opened.drive.frame() });
  } catch (thrown) {
    const error = asLocated(thrown);
    if (!error) throw thrown;
    post({ type: 'refused', error });
  }
}

function post(message: FromWorker) {
  self.postMessage(message);
}

function guard(work: () => void) {
  try {
    work();
  } catch (thrown) {
    post({ type: 'crashed', message: asLocated(thrown)?.message ?? String(thrown) });
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  guard(() => (data.type === 'open' ? open(data) : runner?.handle(data)));
