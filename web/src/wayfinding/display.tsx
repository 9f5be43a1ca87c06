// A dialog task on the car's display, and the detection task's light.

import type { App } from '../app';
import type { DialogFrame } from '../generated/types/DialogFrame';
import { Icon } from '../hud/icons';
import { WithKeys } from '../hud/keys';
import type { Device } from '../input/device';
import { fill, text } from '../text';

/** A longer list scrolls with its cursor. */
const ROWS = 6;
/** How long the light's key is spelled out, s. */
const EXPLAINED = 20;

export function Display({ app, dialog, device }: { app: App; dialog: DialogFrame; device: Device }) {
  const { task, title, options, cursor, is_wrong, step } = dialog;
  const words = text.wayfinding.dialog;
  const first = Math.max(0, Math.min(cursor - ROWS + 2, options.length - ROWS));
  const move = (press: 'next' | 'previous') => () => app.send({ type: 'dialog', press });
  return (
    <section class="task-display" aria-label={words.label}>
      <p role="alert">{task}</p>
      <header>
        <b>{title}</b>
        {step[1] > 1 && <small>{fill(words.step, { number: step[0] + 1, count: step[1] })}</small>}
      </header>
      {options.slice(first, first + ROWS).map((option, row) => (
        <button
          key={first + row}
          type="button"
          class={is_wrong && first + row === cursor ? 'wrong' : undefined}
          aria-current={first + row === cursor}
          onClick={() => app.send({ type: 'dialog', press: { touch: first + row } })}
        >
          {option}
          {is_wrong && first + row === cursor && <em role="status">{words.wrong}</em>}
        </button>
      ))}
      <footer>
        <span>{device === 'keyboard' && <WithKeys sentence={words.keys} device={device} />}</span>
        {options.length > ROWS &&
          (['previous', 'next'] as const).map((press) => (
            <button
              key={press}
              type="button"
              aria-label={text.page.controls.actions[`dialog_${press}`]}
              onClick={move(press)}
            >
              <Icon name={press === 'next' ? 'down' : 'up'} />
            </button>
          ))}
      </footer>
    </section>
  );
}

export function Stimulus({ app, isLit, time, device }: { app: App; isLit: boolean; time: number; device: Device }) {
  const words = text.wayfinding.dialog;
  return (
    <div class="stimulus">
      <button
        type="button"
        class={isLit ? 'lit' : undefined}
        aria-label={isLit ? words.lit : text.page.controls.actions.detect}
        onPointerDown={() => app.send({ type: 'detect' })}
      />
      {time < EXPLAINED && (
        <p>
          <WithKeys sentence={device === 'touch' ? words.light_touch : words.light} device={device} />
        </p>
      )}
    </div>
  );
}
