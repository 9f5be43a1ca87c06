// What a person must be told about stored and imported progress.

import { download } from '../download';
import { withCode } from '../hud/code';
import { Icon } from '../hud/icons';
import { useStore } from '../store';
import { text } from '../text';
import type { Receipt } from './files';
import { riders } from './riders';
import './progress.css';

/** Nothing, unless progress is not being kept. */
export function StorageNotice() {
  const { trouble } = useStore(riders);
  if (!trouble) return null;
  return (
    <p class="progress-note warning" role="alert">
      <Icon name="caution" />
      {text.progress.storage[trouble]}
    </p>
  );
}

export function UnreadableNotices() {
  const words = text.progress.storage;
  return useStore(riders).unreadable.map((entry) => (
    <div key={entry.key} class="progress-note warning" role="alert">
      <Icon name="caution" />
      <p title={entry.reason}>{words.unreadable}</p>
      <button type="button" onClick={() => download(`${entry.key}.json`, entry.content, 'application/json')}>
        {words.save_copy}
      </button>
      <button type="button" onClick={() => confirm(words.confirm_discard) && riders.discard(entry)}>
        {words.discard}
      </button>
    </div>
  ));
}

/** Names each file that was refused, and why. */
export function Refusals({ receipts }: { receipts: Receipt[] }) {
  return receipts.map(
    ({ file, refusal }, index) =>
      refusal && (
        <div key={index} class="progress-note refusal" role="alert">
          <Icon name="danger" />
          <p>
            <b>{file}</b> {text.progress.import.refused} {withCode(refusal)}
          </p>
        </div>
      ),
  );
}
