// A badge that is earned is a filled rosette; one that is not is a dotted outline, so neither rests on color.

import type { LessonEntry } from '../generated/types/LessonEntry';
import { Icon } from '../hud/icons';
import { useStore } from '../store';
import { fill, text } from '../text';
import { EMBLEMS, PIN } from './emblems';
import { riders } from './riders';
import './progress.css';

const PETALS = 16;
const ROSETTE = `M0-28.5${Array.from({ length: PETALS }, (_, index) => {
  const angle = (2 * Math.PI * (index + 1)) / PETALS;
  return `A6.5 6.5 0 0 1 ${(28.5 * Math.sin(angle)).toFixed(2)} ${(-28.5 * Math.cos(angle)).toFixed(2)}`;
}).join('')}z`;

/** One em square. It is decoration: say beside it what it stands for. */
export function Badge({ lesson, earned }: { lesson: string; earned: boolean }) {
  const { color, gold, white, lines, cuts } = Object.hasOwn(EMBLEMS, lesson) ? EMBLEMS[lesson] : PIN;
  return (
    <svg
      class={earned ? 'badge earned' : 'badge'}
      viewBox="-32 -32 64 64"
      style={{ '--field': color }}
      aria-hidden="true"
    >
      {earned ? <path class="badge-rim" d={ROSETTE} /> : <circle class="badge-rim" r="28" pathLength="48" />}
      <circle class="badge-field" r="24" />
      {gold && <path class="badge-gold" d={gold} />}
      {white && <path class="badge-white" d={white} />}
      {lines && <path class="badge-lines" d={lines} />}
      {cuts && <path class="badge-cuts" d={cuts} />}
    </svg>
  );
}

/** The present rider's: one for each lesson here, then those earned elsewhere. */
export function BadgeRow({ lessons }: { lessons: Pick<LessonEntry, 'name' | 'title'>[] }) {
  const { rider } = useStore(riders);
  const others = Object.keys(rider.lessons).filter(
    (name) => rider.lessons[name]?.has_badge && !lessons.some((lesson) => lesson.name === name),
  );
  const words = text.progress.badges;
  return (
    <ul class="badge-row" aria-label={fill(words.label, { count: rider.badges })}>
      {[...lessons, ...others.map((name) => ({ name, title: rider.lessons[name]?.title || name }))].map(
        ({ name, title }) => {
          const earned = rider.lessons[name]?.has_badge === true;
          const label = fill(earned ? words.earned : words.open, { lesson: title });
          return (
            <li key={name} title={label} aria-label={label}>
              <Badge lesson={name} earned={earned} />
            </li>
          );
        },
      )}
    </ul>
  );
}

export function Stars({ count }: { count: number }) {
  return (
    <span class="star-row" role="img" aria-label={fill(text.progress.stars, { count })}>
      {[1, 2, 3].map((star) => (
        <span key={star} class={star <= count ? 'earned' : undefined}>
          <Icon name="star" />
        </span>
      ))}
    </span>
  );
}
