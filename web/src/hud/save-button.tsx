// Saves a file of the ride so far. A recording or a log simulates it again, which takes a while.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import { download } from '../download';
import type { Host, Log } from '../host/host';
import { problemFrom } from '../problem';
import type { Wanted } from '../replay/protocol';
import { writeFile } from '../replay/save';
import { fill, text } from '../text';
import { Icon } from './icons';

interface Props {
  app: App;
  host: Host;
  /** Without these two it saves the recording. */
  label?: string;
  want?(log: Log): Wanted;
}

const ENDINGS = { recording: 'mcap', csv: 'csv', toml: 'toml' };

export function SaveButton({ app, host, label, want }: Props) {
  const [share, setShare] = useState<number>();
  const [saving] = useState(() => new AbortController());
  useLayoutEffect(() => () => saving.abort(), []);

  const save = async () => {
    if (share !== undefined) return;
    setShare(0);
    try {
      const log = await host.log();
      if (!log) return;
      const wanted = want?.(log) ?? { type: 'recording', log };
      const file = await writeFile(host.plan, wanted, setShare, saving.signal);
      // Swedish writes the local time in ISO order.
      const stamp = new Date().toLocaleString('sv').slice(0, 16).replace(':', '').replace(' ', '-');
      download(`skidpad-${stamp}.${ENDINGS[wanted.type]}`, file, 'application/octet-stream');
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
      {share === undefined ? (label ?? words.save) : fill(words.saving, { percent: Math.round(100 * share) })}
    </button>
  );
}
