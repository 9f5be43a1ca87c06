// Saves the ride so far as a recording. That simulates it again, which takes a while.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import { download } from '../download';
import type { Host } from '../host/host';
import { problemFrom } from '../problem';
import { saveRecording } from '../replay/save';
import { fill, text } from '../text';
import { Icon } from './icons';

export function SaveButton({ app, host }: { app: App; host: Host }) {
  const [share, setShare] = useState<number>();
  const [saving] = useState(() => new AbortController());
  useLayoutEffect(() => () => saving.abort(), []);

  const save = async () => {
    if (share !== undefined) return;
    setShare(0);
    try {
      const log = await host.log();
      if (!log) return;
      const recording = await saveRecording(host.plan, log, setShare, saving.signal);
      // Swedish writes the local time in ISO order.
      const stamp = new Date().toLocaleString('sv').slice(0, 16).replace(':', '').replace(' ', '-');
      download(`skidpad-${stamp}.mcap`, recording, 'application/octet-stream');
    } catch (error) {
      if (!saving.signal.aborted) app.state.update({ problem: problemFrom(error, 'save'), menu: undefined });
    } finally {
      setShare(undefined);
    }
  };
  const words = text.page.menu;
  return (
    <button type="button" aria-busy={share !== undefined} onClick={save}>
      <Icon name="save" />
      {share === undefined ? words.save : fill(words.saving, { percent: Math.round(100 * share) })}
    </button>
  );
}
