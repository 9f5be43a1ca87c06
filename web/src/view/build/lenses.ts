// The signals around a place, for their halos and reflections.

import type { Rgb } from '../sunlight';
import type { Source } from './patch';
import { lensesOf } from './streets/posts';

/** It is lit while `(time - from) mod cycle < span`, s. */
export interface LensData {
  at: number[];
  /** Above its post's foot, m. */
  height: number;
  /** In which its readers travel, rad. */
  heading: number;
  color: Rgb;
  cycle: number;
  from: number;
  span: number;
}

const COLORS: Record<string, Rgb> = { red: [1, 0.1, 0.06], amber: [1, 0.6, 0.08], green: [0.1, 1, 0.55] };
/** The roads come too, and are not needed, m. */
const TOLERANCE = 10;

export function findLenses(source: Source, x: number, y: number, reach: number): LensData[] {
  const { posts } = source.streets(x - reach, y - reach, 2 * reach, TOLERANCE, true);
  return posts
    .filter(({ kind }) => kind === 'signal')
    .flatMap((post) =>
      lensesOf(post).map(({ position, aspect, ...timing }) => ({
        ...timing,
        at: position.toArray(),
        height: position.z - post.position[2],
        heading: post.heading,
        color: COLORS[aspect],
      })),
    );
}
