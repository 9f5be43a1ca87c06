// The browser keeps one draft for each world, as the scenario file that it would be saved as.

import type { Draft } from '../generated/types/Draft';
import type { DraftWorld } from '../generated/types/DraftWorld';
import { load, loadAll, randomId, save } from '../progress/storage';
import { text } from '../text';
import { readLesson, writeLesson } from './lesson-file';

const PREFIX = 'skidpad.draft.';
const SET_ASIDE = 'skidpad.unreadable-draft.';

export function blankDraft(world: DraftWorld, vehicle = 'quad'): Draft {
  const { title, sender } = text.editor.blank;
  const words = { title, sender, description: '', start_message: '', passed_message: '' };
  return { ...words, vehicle, world, is_timed: false, start: null, goals: [], hazards: [], zones: [] };
}

/** Whether it worked. */
export function keepDraft(draft: Draft): boolean {
  return save(PREFIX + draft.world.value, new TextDecoder().decode(writeLesson(draft).bytes));
}

export function keptDraft(world: DraftWorld): Draft | undefined {
  const key = PREFIX + world.value;
  const content = load(key);
  const draft = content === null ? undefined : parse(content);
  // A newer Skidpad may have written it.
  if (content !== null && !draft && save(SET_ASIDE + randomId(), content)) save(key, null);
  return draft;
}

export function keptDrafts(): Draft[] {
  return (loadAll(PREFIX) ?? []).flatMap(([, content]) => parse(content) ?? []);
}

function parse(content: string): Draft | undefined {
  try {
    return readLesson({ name: 'draft.toml', bytes: new TextEncoder().encode(content) });
  } catch {
    return undefined;
  }
}
