// Hands a checked lesson to a class, as a link or as files.

import { useState } from 'preact/hooks';
import { download } from '../download';
import type { NamedFile } from '../host/host';
import { withCode } from '../hud/code';
import { Dialog } from '../hud/dialog';
import { Icon } from '../hud/icons';
import { LinkBox } from '../instructor/link-box';
import { fill, text } from '../text';
import type { Checked } from './lesson-file';
import { fragmentFor } from './link';

export function saveFile({ name, bytes }: NamedFile) {
  download(name, bytes.slice(), 'application/octet-stream');
}

export function Share({ checked: { plan, warnings }, onClose }: { checked: Checked; onClose(): void }) {
  const [lesson, ...others] = plan.files;
  const [whole] = useState(() => fragmentFor(plan.files));
  const fragment = whole ?? fragmentFor([lesson]);
  const names = others.map(({ name }) => name).join(', ');
  const words = text.editor.share;
  return (
    <Dialog class="share" label={words.title} onDismiss={onClose}>
      <h1>{words.title}</h1>
      {warnings.map((warning) => (
        <p key={warning} class="progress-note warning" role="alert">
          <Icon name="caution" />
          <span>{withCode(fill(words.warning, { warning }))}</span>
        </p>
      ))}
      <h2>{words.as_link}</h2>
      {fragment ? <LinkBox label={words.link} fragment={fragment} /> : <p>{words.too_long}</p>}
      {fragment && others.length > 0 && (
        <p class={whole ? 'progress-note' : 'progress-note warning'}>
          <Icon name={whole ? 'check' : 'caution'} />
          {fill(whole ? words.included : words.too_big, { names })}
        </p>
      )}
      <h2>{words.as_file}</h2>
      <p>{others.length > 0 ? words.files : words.file}</p>
      <div class="buttons">
        {plan.files.map((file) => (
          <button key={file.name} type="button" onClick={() => saveFile(file)}>
            <Icon name="save" />
            {file.name}
          </button>
        ))}
      </div>
      <button type="button" class="primary" onClick={onClose}>
        {words.done}
      </button>
    </Dialog>
  );
}
