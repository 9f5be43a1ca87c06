// Writes a ride's file, which may mean riding it again from its log, in a worker of its own, so that the ride goes on meanwhile.

import { type Plan, Refusal } from '../host/host';
import { wasmModule } from '../wasm';
import type { FromRecorder, ToRecorder, Wanted } from './protocol';

export async function writeFile(
  plan: Plan,
  wanted: Wanted,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const module = await wasmModule();
  signal.throwIfAborted();
  const worker = new Worker(new URL('./recorder.ts', import.meta.url), { type: 'module', name: 'recorder' });
  return new Promise<Blob>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }: MessageEvent<FromRecorder>) => {
      if (data.type === 'progress') onProgress(data.share);
      else if (data.type === 'done') resolve(data.file);
      else reject(new Refusal(data.error));
    };
    worker.postMessage({ module, plan, wanted } satisfies ToRecorder);
  }).finally(() => worker.terminate());
}
