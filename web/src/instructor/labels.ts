// Words for the causes and risks that progress counts.

import type { ClassTable } from '../generated/types/ClassTable';
import type { Count } from '../generated/types/Count';
import type { Headings } from '../generated/types/Headings';
import { fill, lookUp, text } from '../text';

export type Counted = 'causes' | 'risks';

/** A lesson can name its own, such as `rammed-cab`, which is shown as "Rammed cab". */
export function labelOf(kind: Counted, name: string): string {
  return (
    lookUp(text.instructor[kind], name) ?? name.replaceAll('-', ' ').replace(/^./u, (first) => first.toUpperCase())
  );
}

export function total(counts: Count[]): number {
  return counts.reduce((sum, count) => sum + count.times, 0);
}

export function csvHeadings(table: ClassTable): Headings {
  const { cause, risk, ...fixed } = text.instructor.csv_headings;
  const headings = (kind: Counted, counts: Count[], template: string) =>
    Object.fromEntries(counts.map(({ name }) => [name, fill(template, { name: labelOf(kind, name) })]));
  return { ...fixed, causes: headings('causes', table.crashes, cause), risks: headings('risks', table.risks, risk) };
}
