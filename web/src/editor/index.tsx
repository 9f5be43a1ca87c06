// The lesson editor.

import { useLayoutEffect, useState } from 'preact/hooks';
import { withCode } from '../hud/code';
import { Icon } from '../hud/icons';
import { WhenReady } from '../instructor/ready';
import { useDrops } from '../instructor/use-drops';
import type { Problem } from '../problem';
import { pickFiles } from '../ride/dropped';
import type { ScreenProps } from '../screens';
import { SettingsStore } from '../settings';
import { useStore } from '../store';
import { fill, lookUp, text } from '../text';
import { type Checked, writeLesson } from './lesson-file';
import { MapView } from './map-view';
import { nameOf, Side, Tools } from './panels';
import { Session } from './session';
import { Share, saveFile } from './share';
import '../instructor/screen.css';
import './editor.css';
import './map.css';

export function Screen(props: ScreenProps) {
  return (
    <WhenReady>
      <Editor {...props} />
    </WhenReady>
  );
}

function Editor({ plan, ride, close }: ScreenProps) {
  const [session] = useState(() => new Session(plan, new SettingsStore(null).value.units));
  const { draft, tool, source, isBusy, problem, isUnsaved } = useStore(session);
  const [shared, setShared] = useState<Checked>();
  const isHovering = useDrops((files) => session.open(files));
  const words = text.editor.bar;

  useLayoutEffect(() => {
    const keyDown = (event: KeyboardEvent) => shortcut(event, session);
    addEventListener('keydown', keyDown);
    return () => {
      removeEventListener('keydown', keyDown);
      session.close();
    };
  }, []);

  const lacks = !draft.start ? words.lacks_start : draft.goals.length === 0 ? words.lacks_goal : undefined;
  const ofLesson = { disabled: Boolean(lacks) || !source, title: lacks };
  const pick = () => pickFiles((files) => session.open(files));
  const hint = lookUp(text.editor.hints, tool) ?? fill(text.editor.hints.prop, { name: nameOf(session, tool) });

  return (
    <main class={isHovering ? 'screen editor hovering' : 'screen editor'}>
      <header class="screen-bar">
        <button type="button" onClick={close}>
          <Icon name="left" />
          {words.back}
        </button>
        <h1>{text.editor.title}</h1>
        <button type="button" disabled={!session.history.canUndo} onClick={() => session.travel('undo')}>
          {words.undo}
        </button>
        <button type="button" disabled={!session.history.canRedo} onClick={() => session.travel('redo')}>
          {words.redo}
        </button>
        <button type="button" onClick={() => session.clear()}>
          {words.clear}
        </button>
        <button type="button" onClick={pick}>
          <Icon name="file" />
          {words.open}
        </button>
        <button type="button" onClick={() => saveFile(writeLesson(draft))}>
          <Icon name="save" />
          {words.save}
        </button>
        <button type="button" {...ofLesson} onClick={() => session.check().then(setShared)}>
          <Icon name="passenger" />
          {words.share}
        </button>
        <button
          type="button"
          class="primary"
          {...ofLesson}
          onClick={() => session.check().then((checked) => checked && ride(checked.plan))}
        >
          <Icon name="play" />
          {words.try}
        </button>
      </header>
      <div class="editor-body">
        <Tools session={session} />
        <div class="editor-map">
          {source && <MapView session={session} source={source} />}
          <div class="map-notes">
            <p class="map-hint" role="status" hidden={!source && !isBusy}>
              {!source ? words.loading : isBusy ? words.checking : tool === 'select' && lacks ? lacks : hint}
            </p>
            {isUnsaved && (
              <p class="progress-note warning" role="alert">
                {words.unsaved}
              </p>
            )}
            {problem && <Trouble problem={problem} pick={pick} />}
          </div>
        </div>
        <Side session={session} />
      </div>
      {shared && <Share checked={shared} onClose={() => setShared(undefined)} />}
    </main>
  );
}

function Trouble({ problem: { trouble, place, detail, needs }, pick }: { problem: Problem; pick(): void }) {
  const { title, remedy }: { title: string; remedy?: string } = text.page.problems[trouble];
  return (
    <div class="progress-note refusal" role="alert">
      <Icon name={needs ? 'file' : 'caution'} />
      <p>
        <b>{needs ? `${title}: ${needs}` : (place ?? title)}</b>
        <br />
        {trouble === 'refused' ? withCode(detail ?? '') : remedy}
      </p>
      {needs && (
        <button type="button" onClick={pick}>
          {text.page.remedies.choose}
        </button>
      )}
    </div>
  );
}

function shortcut(event: KeyboardEvent, session: Session) {
  const target = event.target as Element;
  if (target.closest?.('dialog, textarea, input:not([type="checkbox"])')) return;
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && key === 'z') session.travel(event.shiftKey ? 'redo' : 'undo');
  else if (isCommand && key === 'y') session.travel('redo');
  else if (key === 'delete' || key === 'backspace') session.removeSelected();
  else if (key === 'escape') session.update({ tool: 'select', selected: undefined });
  else return;
  event.preventDefault();
}
