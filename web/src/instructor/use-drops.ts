import { useLayoutEffect, useState } from 'preact/hooks';
import { watchDrops } from '../ride/dropped';

/** The screen on show; there is one at a time. */
let taker: { onHover(isHovering: boolean): void; onDrop(files: File[]): void } | undefined;

watchDrops(
  () => taker !== undefined,
  (isHovering) => taker?.onHover(isHovering),
  (files) => taker?.onDrop(files),
);

/** Takes the files that are dropped on the page, and says whether some are being dragged over it. */
export function useDrops(onDrop: (files: File[]) => void): boolean {
  const [isHovering, onHover] = useState(false);
  useLayoutEffect(() => {
    taker = { onHover, onDrop };
    return () => {
      taker = undefined;
    };
  });
  return isHovering;
}
