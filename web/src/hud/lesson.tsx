import { useState } from 'preact/hooks';
import type { LessonFrame } from '../generated/types/LessonFrame';
import type { Device } from '../input/device';
import { Badge, StorageNotice } from '../progress';
import { fill, text } from '../text';
import { clock, stopwatch } from './format';
import { Icon } from './icons';
import { Keys, WithKeys } from './keys';

/** How long a lesson's opening card stays, s. */
const OPENING = 2.5;

/** What to do now, for as long as the lesson lasts. */
export function Objective({ lesson }: { lesson: LessonFrame }) {
  const { title, goal, reached, goals } = lesson;
  const count = { number: Math.min(reached + 1, goals), count: goals };
  return (
    <section class="objective" aria-label={text.page.lesson.riding}>
      <Icon name="flag" />
      <div>
        <small>{goals > 1 ? fill(text.page.lesson.goal_count, { title, ...count }) : title}</small>
        <b aria-live="polite">{goal}</b>
      </div>
      <i style={{ scale: `${lesson.hold} 1` }} />
    </section>
  );
}

export function RaceTimer({ time, best }: { time: number; best?: number | null }) {
  return (
    <p class="race-timer" role="timer">
      <time>{stopwatch(time)}</time>
      {best != null && <small>{fill(text.page.lesson.best, { time: stopwatch(best) })}</small>}
    </p>
  );
}

interface CardProps {
  lesson: LessonFrame;
  /** The titles of the vehicles that the rider may choose. */
  vehicles: string[];
  device: Device;
}

/** Mounted for as long as there is a lesson, so that it can tell what the lesson unlocked. */
export function LessonCard({ lesson, vehicles, device }: CardProps) {
  const [vehiclesBefore] = useState(vehicles);
  const { state, stars, title } = lesson;
  const words = { ...text.page.lesson, ...(lesson.is_maneuver && text.page.maneuver) };
  if (state === 'riding') return lesson.time < OPENING ? <Opening lesson={lesson} /> : null;
  const hasBadge = stars.length > 0 && stars.every((star) => star.is_earned);

  return (
    <section key={state} class={`lesson-card ${state}`} role="alert">
      {hasBadge ? (
        <span class="medal">
          <Badge lesson={lesson.name} earned />
        </span>
      ) : (
        <span class="seal">
          <Icon name={state === 'passed' ? 'check' : 'cross'} />
        </span>
      )}
      <small>{hasBadge ? words.badge : words[state]}</small>
      <h2>{title}</h2>
      <ul class="star-list">
        {stars.map((star) => (
          <li key={star.text} class={star.is_earned ? 'won' : undefined}>
            <Icon name="star" />
            <span class="unseen">{star.is_earned ? words.star_earned : words.star_missed}</span>
            {star.text}
          </li>
        ))}
      </ul>
      {state === 'passed' && !hasBadge && !lesson.is_maneuver && <p>{words.no_badge}</p>}
      {vehicles
        .filter((vehicle) => !vehiclesBefore.includes(vehicle))
        .map((vehicle) => (
          <p key={vehicle} class="unlocked">
            <WithKeys sentence={fill(words.unlocked, { vehicle })} device={device} />
          </p>
        ))}
      <StorageNotice />
      <footer>
        <span>
          {words.time} <b>{(lesson.is_timed ? stopwatch : clock)(lesson.time)}</b>
        </span>
        <span>
          <Keys control="retry" device={device} /> {words.retry}
        </span>
        <span>
          <Keys control="menu" device={device} /> {words.more}
        </span>
      </footer>
    </section>
  );
}

function Opening({ lesson }: { lesson: LessonFrame }) {
  return (
    <section class="lesson-card riding" role="alert">
      <span class="seal">
        <Icon name="flag" />
      </span>
      <small>{text.page[lesson.is_maneuver ? 'maneuver' : 'lesson'].riding}</small>
      <h2>{lesson.title}</h2>
    </section>
  );
}
