// The worker that writes a ride's files.

import { initSync, record, tuned_toml } from '../generated/wasm/skidpad';
import { asLocated } from '../host/host';
import { heldFiles } from './open';
import type { FromRecorder, ToRecorder } from './protocol';

const post = (message: FromRecorder) => self.postMessage(message);

self.onmessage = ({ data: { module, plan, wanted } }: MessageEvent<ToRecorder>) => {
  let told = 0;
  const report = (share: number) => {
    if (share < told + 0.01) return;
    told = share;
    post({ type: 'progress', share });
  };
  try {
    initSync({ module });
    const [setup, files] = [JSON.stringify(plan.setup), heldFiles(plan.files)];
    const [choice, rate] = wanted.type === 'csv' ? [JSON.stringify(wanted.choice), wanted.rate] : [undefined, 0];
    const bytes =
      wanted.type === 'toml'
        ? tuned_toml(setup, files, wanted.changes)
        : record(setup, files, wanted.log.commands, wanted.log.tick, choice, rate, { report });
    post({ type: 'done', file: new Blob([bytes as BlobPart], { type: 'application/octet-stream' }) });
  } catch (thrown) {
    post({ type: 'failed', error: asLocated(thrown) ?? { message: String(thrown) } });
  }
};
