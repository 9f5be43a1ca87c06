// The worker that makes a recording.

import { initSync, record } from '../generated/wasm/skidpad';
import { asLocated } from '../host/host';
import { heldFiles } from './open';
import type { FromRecorder, ToRecorder } from './protocol';

const post = (message: FromRecorder) => self.postMessage(message);

self.onmessage = ({ data: { module, plan, log } }: MessageEvent<ToRecorder>) => {
  let told = 0;
  const report = (share: number) => {
    if (share < told + 0.01) return;
    told = share;
    post({ type: 'progress', share });
  };
  try {
    initSync({ module });
    const bytes = record(JSON.stringify(plan.setup), heldFiles(plan.files), log.commands, log.tick, { report });
    post({ type: 'done', file: new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' }) });
  } catch (thrown) {
    post({ type: 'failed', error: asLocated(thrown) ?? { message: String(thrown) } });
  }
};
