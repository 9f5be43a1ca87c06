import type { LessonFrame } from '../generated/types/LessonFrame';
import type { Device } from '../input/device';
import { text } from '../text';
import { clock } from './format';
import { Icon } from './icons';
import { Keys } from './keys';

/** How long a lesson's opening card stays, s. */
const OPENING = 3.5;
const ICONS = { riding: 'flag', passed: 'check', failed: 'cross' } as const;

/** What to do now, for as long as the lesson lasts. */
export function Objective({ lesson }: { lesson: LessonFrame }) {
  return (
    <section class="objective" aria-label={text.page.lesson.riding}>
      <Icon name="flag" />
      <div>
        <small>{lesson.title}</small>
        <b aria-live="polite">{lesson.goal}</b>
      </div>
      <time>{clock(lesson.time)}</time>
      <i style={{ scale: `${lesson.hold} 1` }} />
    </section>
  );
}

export function LessonCard({ lesson, device }: { lesson: LessonFrame; device: Device }) {
  const { state, cause } = lesson;
  if (state === 'riding' && lesson.time > OPENING) return null;
  return (
    <section key={state} class={`lesson-card ${state}`} role="alert">
      <span class="seal">
        <Icon name={ICONS[state]} />
      </span>
      <small>{text.page.lesson[state]}</small>
      <h2>{lesson.title}</h2>
      {state === 'riding' && <p>{lesson.goal}</p>}
      {state === 'failed' && cause && <p>{cause}</p>}
      {state !== 'riding' && (
        <footer>
          <span>
            {text.page.lesson.time} <b>{clock(lesson.time)}</b>
          </span>
          <span>
            {text.page.lesson.crashes} <b>{lesson.crashes}</b>
          </span>
          <span>
            <Keys control="retry" device={device} /> {text.page.lesson.retry}
          </span>
        </footer>
      )}
    </section>
  );
}
