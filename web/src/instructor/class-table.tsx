// Riders by lessons.

import type { ClassTable as Table } from '../generated/types/ClassTable';
import type { Count } from '../generated/types/Count';
import type { LessonResult } from '../generated/types/LessonResult';
import { clock } from '../hud/format';
import { Badge, Stars } from '../progress';
import { fill, text } from '../text';
import { type Counted, labelOf } from './labels';

export function ClassTable({ table: { lessons, riders } }: { table: Table }) {
  const words = text.instructor.table;
  const hasFreeCrashes = riders.some((rider) => rider.free_crashes.length > 0);
  return (
    <table class="class-table" aria-label={words.title}>
      <thead>
        <tr>
          <th scope="col">{words.rider}</th>
          {lessons.map(({ name, title }) => (
            <th key={name} scope="col">
              <Badge lesson={name} earned />
              {title}
            </th>
          ))}
          {hasFreeCrashes && <th scope="col">{words.free}</th>}
        </tr>
      </thead>
      <tbody>
        {riders.map((rider) => (
          <tr key={rider.id}>
            <th scope="row">
              <bdi>{rider.name}</bdi>
              <small>{fill(words.summary, { badges: rider.badges })}</small>
              <small>{rider.last_ride}</small>
            </th>
            {lessons.map(({ name }) => (
              <Result key={name} result={Object.hasOwn(rider.lessons, name) ? rider.lessons[name] : undefined} />
            ))}
            {hasFreeCrashes && (
              <td>
                <Counts kind="causes" counts={rider.free_crashes} />
              </td>
            )}
          </tr>
        ))}
        <tr class="class-totals">
          <th scope="row">{words.class}</th>
          {lessons.map(({ name, passed, crashes }) => (
            <td key={name}>
              <b>{fill(words.passed, { passed, riders: riders.length })}</b>
              <Counts kind="causes" counts={crashes} />
            </td>
          ))}
          {hasFreeCrashes && <td />}
        </tr>
      </tbody>
    </table>
  );
}

function Result({ result }: { result?: LessonResult }) {
  const words = text.instructor.table;
  if (!result)
    return (
      <td class="untried" title={words.untried}>
        –
      </td>
    );
  const { attempts, passes, best_stars, best_time, has_badge, crashes, risks } = result;
  const details = best_time === null ? undefined : fill(words.details, { passes, time: clock(best_time) });
  return (
    <td class={has_badge ? 'mastered' : passes > 0 ? 'passed' : 'trying'} title={details}>
      {passes > 0 ? <Stars count={best_stars} /> : <b>{words.not_passed}</b>}
      <small>{attempts === 1 ? words.one_attempt : fill(words.attempts, { count: attempts })}</small>
      <Counts kind="causes" counts={crashes} />
      <Counts kind="risks" counts={risks} />
    </td>
  );
}

function Counts({ kind, counts }: { kind: Counted; counts: Count[] }) {
  return counts.map(({ name, times }) => (
    <small key={name} class={kind}>
      {labelOf(kind, name)}&nbsp;×{times}
    </small>
  ));
}
