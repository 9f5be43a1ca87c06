// The page's end of the tile worker.

import type { Jobs, Reply, Request } from './build/protocol';

export class TileWorker {
  private readonly worker = new Worker(new URL('../workers/tiles.ts', import.meta.url), { type: 'module' });
  private readonly waiting: { resolve(result: unknown): void; reject(error: unknown): void }[] = [];

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const caller = this.waiting.shift();
      if ('error' in data) caller?.reject(data.error);
      else caller?.resolve(data.result);
    };
    this.worker.onerror = (event) => {
      const error = new Error(`the landscape could not be built: ${event.message ?? 'its worker did not load'}`);
      for (const caller of this.waiting.splice(0)) caller.reject(error);
    };
  }

  /** How many jobs are not yet answered. */
  get busy(): number {
    return this.waiting.length;
  }

  run<J extends keyof Jobs>(job: J, ...inputs: Parameters<Jobs[J]>): Promise<ReturnType<Jobs[J]>> {
    this.worker.postMessage({ job, inputs } satisfies Request);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Jobs under way are never answered. */
  dispose(): void {
    this.worker.terminate();
    this.waiting.length = 0;
  }
}
