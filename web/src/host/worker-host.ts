// Runs one ride in a worker of its own, so that a file that fails to load cannot harm the ride in progress.

import type { Catalog } from '../generated/types/Catalog';
import type { Command } from '../generated/types/Command';
import type { Scene } from '../generated/types/Scene';
import type { Standing } from '../generated/types/Standing';
import type { ToHub } from '../share/protocol';
import { Store } from '../store';
import { drawnEvery } from './draw-rate';
import { type Host, type Log, type MapStep, type NamedFile, type Plan, Refusal, type ShownFrame } from './host';
import type { FromWorker, ToWorker } from './protocol';

export function openWorkerHost(
  module: WebAssembly.Module,
  plan: Plan,
  dropped: NamedFile[],
  signal: AbortSignal,
  onLoading?: (step: MapStep, share: number) => void,
): Promise<Host> {
  const worker = new Worker(new URL('../workers/physics.ts', import.meta.url), { type: 'module', name: 'physics' });
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) => {
      worker.terminate();
      reject(error);
    };
    const abort = () => fail(signal.reason);
    signal.addEventListener('abort', abort);
    worker.onerror = (event) => fail(workerError(event));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === 'loading') return onLoading?.(data.step, data.share);
      signal.removeEventListener('abort', abort);
      if (data.type === 'opened') resolve(new WorkerHost(worker, data.plan, data.scene, data.catalog, data.frame));
      else if (data.type === 'refused') fail(new Refusal(data.error));
      else if (data.type === 'crashed') fail(new Error(data.message));
    };
    worker.postMessage({ type: 'open', module, plan, dropped } satisfies ToWorker);
  });
}

function workerError(event: ErrorEvent): Error {
  return new Error(event.message ?? 'The physics worker did not load.');
}

/** A worker, or whatever behaves as one. */
export type Line = Pick<Worker, 'onerror' | 'terminate'> & {
  onmessage: ((event: MessageEvent<FromWorker>) => void) | null;
  postMessage(message: ToWorker): void;
};

export class WorkerHost implements Host {
  onCrash?: (error: Error) => void;
  onScene?: () => void;
  onFrame?: Host['onFrame'];
  readonly standing = new Store<Standing>({ line: 'joining', reason: null, roster: [], log_ends: null });
  /** Frames come faster than they are drawn, so one is parsed only when it is asked for. */
  private frame: ShownFrame | string;
  /** When the frame was made, on the page's clock, ms. */
  private made = -Infinity;
  /** The page's clock less the worker's, ms: the least gap seen, since a message can only be late. */
  private offset = Infinity;
  /** It takes effect with the next frame, so that the two always belong together. */
  private nextScene?: Scene;
  private takeSamples?: (rows: Float64Array) => void;
  private readonly steps: (() => void)[] = [];
  private readonly logs: ((log?: Log) => void)[] = [];

  constructor(
    private readonly worker: Line,
    readonly plan: Plan,
    public scene: Scene,
    readonly catalog: Catalog,
    frame: string,
  ) {
    this.frame = frame;
    worker.onerror = (event) => this.crash(workerError(event));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
  }

  latest() {
    if (typeof this.frame === 'string') this.frame = JSON.parse(this.frame) as ShownFrame;
    return { frame: this.frame, age: (performance.now() - this.made) / 1000 };
  }

  send(command: Command) {
    this.post({ type: 'command', command });
  }

  tell(message: ToHub) {
    this.post({ type: 'hub', message });
  }

  setRunning(running: boolean) {
    this.post({ type: 'run', running });
  }

  step(ticks: number) {
    this.post({ type: 'step', ticks });
    return new Promise<void>((resolve) => this.steps.push(resolve));
  }

  sample(take?: (rows: Float64Array) => void) {
    this.takeSamples = take;
    this.post({ type: 'sample', on: Boolean(take) });
  }

  log() {
    this.post({ type: 'log' });
    return new Promise<Log | undefined>((resolve) => this.logs.push(resolve));
  }

  close() {
    this.worker.terminate();
    for (const resolve of [...this.steps.splice(0), ...this.logs.splice(0)]) resolve();
  }

  private post(message: ToWorker) {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker) {
    if (message.type === 'frame') {
      this.offset = Math.min(this.offset, performance.now() - message.made);
      this.show(message.frame, message.made + this.offset);
      this.onFrame?.(message.frame, message.made);
      this.post({ type: 'received', drawnEvery: drawnEvery() });
    } else if (message.type === 'stepped') {
      this.show(message.frame, -Infinity);
      this.onFrame?.(message.frame);
      this.steps.shift()?.();
    } else if (message.type === 'scene') {
      this.nextScene = message.scene;
    } else if (message.type === 'samples') {
      this.takeSamples?.(message.rows);
    } else if (message.type === 'log') {
      this.logs.shift()?.(message.log);
    } else if (message.type === 'standing') {
      this.standing.set(message.standing);
    } else if (message.type === 'crashed') {
      this.crash(new Error(message.message));
    }
  }

  private show(frame: string, made: number) {
    this.frame = frame;
    this.made = made;
    if (!this.nextScene) return;
    this.scene = this.nextScene;
    this.nextScene = undefined;
    this.onScene?.();
  }

  private crash(error: Error) {
    this.close();
    this.onCrash?.(error);
  }
}
