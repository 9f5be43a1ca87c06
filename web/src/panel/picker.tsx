// Finds a channel by its name, unit or meaning.

import { useState } from 'preact/hooks';
import { Dialog } from '../hud/dialog';
import { Icon } from '../hud/icons';
import { fill, text } from '../text';
import type { Shown } from './units';

interface Props {
  title: string;
  channels: Shown[];
  onPick(name: string): void;
  onCancel(): void;
}

/** Those that have every word; a match in the name comes before one in the meaning, and the very name first. */
function search(channels: Shown[], query: string): Shown[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (haystack: string) => words.every((word) => haystack.toLowerCase().includes(word));
  const rank = ({ name }: Shown) => (name === words.join('_') ? 0 : has(name) ? 1 : 2);
  return channels.filter((it) => has(`${it.name} ${it.unit} ${it.meaning}`)).sort((a, b) => rank(a) - rank(b));
}

export function Picker({ title, channels, onPick, onCancel }: Props) {
  const [query, setQuery] = useState('');
  const found = search(channels, query);
  const words = text.panel.picker;
  return (
    <Dialog class="picker" label={title} onDismiss={onCancel}>
      <h2>{title}</h2>
      <label>
        <Icon name="search" />
        <input
          type="text"
          aria-label={words.search}
          placeholder={words.search}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || found.length === 0) return;
            // Or it would press the button to which the focus goes back.
            event.preventDefault();
            onPick(found[0].name);
          }}
        />
      </label>
      <div class="found">
        {found.map(({ name, unit, meaning }) => (
          <button key={name} type="button" onClick={() => onPick(name)}>
            <code>{name}</code> <i>{unit}</i> <span>{meaning}</span>
          </button>
        ))}
      </div>
      <footer>
        <small role="status">
          {found.length > 0 ? fill(words.count, { count: found.length, all: channels.length }) : words.none}
        </small>
        <button type="button" onClick={onCancel}>
          {words.cancel}
        </button>
      </footer>
    </Dialog>
  );
}
