// The class at a glance: totals, and what went wrong most.

import type { ClassTable } from '../generated/types/ClassTable';
import type { Count } from '../generated/types/Count';
import { text } from '../text';
import { type Counted, labelOf, total } from './labels';

export function Summary({ table }: { table: ClassTable }) {
  const totals = {
    riders: table.riders.length,
    passed: table.lessons.reduce((sum, lesson) => sum + lesson.passed, 0),
    badges: table.riders.reduce((sum, rider) => sum + rider.badges, 0),
    crashes: total(table.crashes),
  };
  return (
    <div class="class-summary">
      <dl class="panel">
        {Object.entries(totals).map(([name, value]) => (
          <div key={name}>
            <dt>{text.instructor.totals[name as keyof typeof totals]}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Bars kind="causes" counts={table.crashes} />
      <Bars kind="risks" counts={table.risks} />
    </div>
  );
}

function Bars({ kind, counts }: { kind: Counted; counts: Count[] }) {
  const words = text.instructor.charts;
  return (
    <section class={`panel bars ${kind}`} aria-label={words[kind]}>
      <h2>{words[kind]}</h2>
      {counts.length === 0 && <p>{words.none}</p>}
      <ul>
        {counts.map(({ name, times }) => (
          <li key={name}>
            <span>{labelOf(kind, name)}</span>
            <i style={{ width: `${(100 * times) / counts[0].times}%` }} />
            <b>{times}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
