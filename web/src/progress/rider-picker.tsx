// Who is riding: switch, add, rename, delete, export and import.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RiderRow } from '../generated/types/RiderRow';
import { Icon } from '../hud/icons';
import { pickFiles } from '../ride/dropped';
import { useStore } from '../store';
import { fill, text } from '../text';
import { Badge } from './badges';
import { Refusals, StorageNotice, UnreadableNotices } from './notices';
import { riders } from './riders';
import './progress.css';

/** What the picker is asking about. */
type Task = 'add' | 'rename' | 'export' | 'delete';

export function RiderPicker() {
  const { rider, all, receipts } = useStore(riders);
  const [task, setTask] = useState<Task>();
  const words = text.progress.picker;

  // The focus goes back to the button that began a task.
  const root = useRef<HTMLDivElement>(null);
  const last = useRef<Task>(undefined);
  useLayoutEffect(() => {
    root.current?.querySelector<HTMLElement>(task ? '[data-first]' : `[data-task="${last.current}"]`)?.focus();
    last.current = task;
  }, [task]);

  const finish = (name: string) => {
    if (task === 'add') riders.add(name);
    else if (task === 'delete') riders.remove(rider.id);
    else riders.rename(rider.id, name);
    if (task === 'export') riders.export(rider.id);
    setTask(undefined);
  };
  // An instructor cannot tell whose file it is without a name.
  const begin = (next: Task) => (next === 'export' && rider.is_named ? riders.export(rider.id) : setTask(next));
  const button = (next: Task, icon: Parameters<typeof Icon>[0]['name'], label: string) => (
    <button type="button" data-task={next} onClick={() => begin(next)}>
      <Icon name={icon} />
      {label}
    </button>
  );

  return (
    <div class="rider-picker" ref={root}>
      <StorageNotice />
      <UnreadableNotices />
      <Refusals receipts={receipts} />
      <div role="status">
        {receipts.some(({ merged }) => merged) && (
          <p class="progress-note">
            <Icon name="check" />
            {receipts.some(({ merged }) => merged?.is_new) ? text.progress.import.done : text.progress.import.known}
          </p>
        )}
      </div>
      {task ? (
        <Question task={task} rider={rider} onDone={finish} onCancel={() => setTask(undefined)} />
      ) : (
        <div class="rider-actions">
          {button('rename', 'pencil', rider.is_named ? words.rename : words.give_name)}
          {button('add', 'passenger', words.add)}
          {button('export', 'save', words.export)}
          <button type="button" onClick={() => pickFiles((files) => riders.importFiles(files))}>
            <Icon name="file" />
            {words.import}
          </button>
          {button('delete', 'cross', words.delete)}
        </div>
      )}
      <ul class="rider-list" aria-label={words.list}>
        {all.map((row) => (
          <li key={row.id}>
            <button
              type="button"
              aria-current={row.id === rider.id}
              disabled={Boolean(task)}
              onClick={() => riders.choose(row.id)}
            >
              <bdi>{row.name}</bdi>
              {row.id === rider.id && <em>{words.riding}</em>}
              <small>{fill(words.summary, { badges: row.badges, attempts: row.attempts })}</small>
              <span>
                {Object.entries(row.lessons).map(
                  ([name, result]) => result?.has_badge && <Badge key={name} lesson={name} earned />,
                )}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <small>{words.note}</small>
    </div>
  );
}

interface QuestionProps {
  task: Task;
  rider: RiderRow;
  onDone(name: string): void;
  onCancel(): void;
}

function Question({ task, rider, onDone, onCancel }: QuestionProps) {
  const [name, setName] = useState(task === 'rename' ? rider.given_name : '');
  const words = text.progress.picker;
  const { question, answer } = text.progress.ask[task];
  const isDelete = task === 'delete';
  const submit = (event: Event) => {
    event.preventDefault();
    onDone(name);
  };
  const keyDown = (event: KeyboardEvent) => {
    // Letters and arrows are for typing here, not for moving through the menu.
    if (event.target instanceof HTMLInputElement || event.key === 'Escape') event.stopPropagation();
    if (event.key !== 'Escape') return;
    event.preventDefault();
    onCancel();
  };
  return (
    <form class="rider-question" onSubmit={submit} onKeyDown={keyDown}>
      {isDelete ? (
        <p role="alert">{fill(question, { name: rider.name })}</p>
      ) : (
        <label>
          {question}
          <input
            data-first
            value={name}
            maxLength={60}
            autocomplete="off"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
      )}
      <button type="submit" class="primary" disabled={!isDelete && name.trim() === ''}>
        {answer}
      </button>
      <button type="button" data-first={isDelete || undefined} onClick={onCancel}>
        {words.cancel}
      </button>
    </form>
  );
}
