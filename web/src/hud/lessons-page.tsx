// The menu's page of lessons: each with its badge and best result, and a way straight to its start.

import type { Host } from '../host/host';
import { Badge, riders, Stars } from '../progress';
import { garage } from '../ride/garage';
import { useStore } from '../store';
import { fill, text } from '../text';

export function LessonsPage({ host, onPick }: { host: Host; onPick(name: string): void }) {
  const { rider } = useStore(riders);
  const { scene } = host;
  const [next] = garage(host)
    .filter((stall) => stall.missing > 0)
    .sort((a, b) => a.missing - b.missing);
  const words = text.page.lessons;
  const earned = scene.lessons.filter(({ name }) => rider.lessons[name]?.has_badge).length;
  return (
    <>
      <p class="tally">
        <b>{fill(words.tally, { earned, count: scene.lessons.length })}</b>{' '}
        {next && fill(words.next, { count: next.missing, vehicle: next.title })} {words.how}
      </p>
      <div class="lessons">
        {scene.lessons.map(({ name, title, description }) => (
          <button key={name} type="button" onClick={() => onPick(name)}>
            <span class="emblem">
              <Badge lesson={name} earned={rider.lessons[name]?.has_badge ?? false} />
            </span>
            <b>{title}</b>
            <Stars count={rider.lessons[name]?.best_stars ?? 0} />
            <span class="about">{description}</span>
          </button>
        ))}
      </div>
    </>
  );
}
