// Beside the map: the tools, the list of what has been placed, and the lesson's own settings.

import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Draft } from '../generated/types/Draft';
import type { DraftWorld } from '../generated/types/DraftWorld';
import { useStore } from '../store';
import { fill, lookUp, text } from '../text';
import { keptDrafts } from './drafts';
import { CheckField, ChoiceField, MessageField, TextField } from './fields';
import { ItemFields } from './item-fields';
import { isSame, itemsOf, type Tool } from './items';
import { worldOf } from './lesson-file';
import type { Session } from './session';
import { propTools, SignIcon, signOf } from './symbols';

export function nameOf(session: Session, tool: Tool): string {
  const prop = session.catalog.props.find(({ name }) => tool === `prop:${name}`);
  return lookUp(text.editor.tools, tool) ?? prop?.title ?? tool.slice('prop:'.length);
}

export function Tools({ session }: { session: Session }) {
  const { tool: chosen } = useStore(session);
  const choose = (event: MouseEvent, tool: Tool) => {
    session.update({ tool });
    // A click with no count came from a key, and the next key belongs on the map.
    if (event.detail === 0) document.querySelector<HTMLElement>('.map-surface')?.focus();
  };
  const buttons = (tools: Tool[]) =>
    tools.map((tool) => (
      <button key={tool} type="button" aria-pressed={tool === chosen} onClick={(event) => choose(event, tool)}>
        <SignIcon tool={tool} label={tool === 'zone' ? 10 : undefined} />
        {nameOf(session, tool)}
      </button>
    ));
  return (
    <nav class="editor-tools" aria-label={text.editor.headings.tools}>
      {buttons(['select'])}
      <h2>{text.editor.headings.route}</h2>
      {buttons(['start', 'checkpoint', 'stop'])}
      <h2>{text.editor.headings.hazards}</h2>
      {buttons(['zone', ...propTools(session.catalog.props)])}
    </nav>
  );
}

export function Side({ session }: { session: Session }) {
  const { draft, selected } = useStore(session);
  const words = text.editor.headings;
  const root = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (selected) root.current?.querySelector('.selection')?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  const sign = selected && signOf(draft, selected);
  return (
    <aside class="editor-side" ref={root}>
      <h2>{words.placed}</h2>
      {itemsOf(draft).length === 0 && <small>{words.nothing}</small>}
      <ul class="placed">
        {itemsOf(draft).map((item) => {
          const sign = signOf(draft, item);
          const name = `${nameOf(session, sign.tool)} ${item.list === 'start' ? '' : item.index + 1}`.trim();
          return (
            <li key={`${item.list} ${item.index}`}>
              <button
                type="button"
                aria-label={name}
                title={name}
                aria-pressed={isSame(item, selected)}
                onClick={() => session.seek(item)}
              >
                <SignIcon {...sign} />
              </button>
            </li>
          );
        })}
      </ul>
      {sign && (
        <section class="selection" aria-label={nameOf(session, sign.tool)}>
          <h3>
            <SignIcon {...sign} />
            {nameOf(session, sign.tool)}
          </h3>
          <ItemFields session={session} item={selected} />
        </section>
      )}
      <h2>{words.lesson}</h2>
      <LessonFields session={session} draft={draft} />
    </aside>
  );
}

function LessonFields({ session, draft }: { session: Session; draft: Draft }) {
  const words = text.editor.fields;
  const field = <K extends keyof Draft & keyof typeof words>(key: K) => ({
    label: words[key],
    value: draft[key],
    onChange: (value: Draft[K], gesture?: unknown) => session.edit({ ...draft, [key]: value }, gesture),
  });
  const vehicles = new Map([
    [draft.vehicle, draft.vehicle],
    ...session.catalog.vehicles.map(({ name, title }) => [name, title] as const),
  ]);
  return (
    <div class="fields">
      <TextField {...field('title')} />
      <ChoiceField {...field('vehicle')} options={[...vehicles].sort()} />
      <WorldField session={session} present={draft.world} />
      <CheckField {...field('is_timed')} />
      <MessageField {...field('start_message')} />
      <MessageField {...field('passed_message')} />
      <TextField {...field('sender')} />
      <TextField {...field('description')} />
    </div>
  );
}

/** Offers the built-in worlds, and every world that has a draft. */
function WorldField({ session, present }: { session: Session; present: DraftWorld }) {
  const worlds = useMemo(() => {
    const worlds = new Map([[present.value, { world: present, title: present.name }]]);
    for (const { name, title } of session.catalog.worlds) {
      const world = worldOf({ setup: { world: name }, files: [] });
      worlds.set(world.value, { world, title });
    }
    for (const { world, title } of keptDrafts().filter(({ world }) => world.value !== present.value)) {
      worlds.set(world.value, { world, title: fill(text.editor.fields.drafted, { world: world.name, title }) });
    }
    return worlds;
  }, [present.value]);
  const options = [...worlds].map(([value, { title }]): [string, string] => [value, title]).sort();
  const enter = (value: string) => session.enter(worlds.get(value)?.world ?? present);
  return <ChoiceField label={text.editor.fields.world} value={present.value} options={options} onChange={enter} />;
}
