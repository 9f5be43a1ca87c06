// A lesson in the fragment of a link.

import { pack_link, unpack_link } from '../generated/wasm/skidpad';
import type { NamedFile } from '../host/host';
import { simulator } from '../progress/simulator';
import { holding, take } from './lesson-file';

const LESSON = '#lesson=';

/** The lesson, and whatever travels with it. `hash` begins with `#lesson=`. */
export async function lessonFromLink(hash: string): Promise<NamedFile[]> {
  await simulator();
  return unpack_link(hash.slice(LESSON.length)).map(take);
}

/** Undefined if the files are too large. The lesson comes first. */
export function fragmentFor(files: NamedFile[]): string | undefined {
  const packed = holding(files, (held) => pack_link(files[0].name, held));
  return packed && LESSON + packed;
}
