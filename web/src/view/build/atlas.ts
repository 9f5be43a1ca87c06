// Where each text of a world lies in the one picture that holds them all.

import type { Lettering } from '../../generated/types/Lettering';

/** As shares of the picture's sides. */
export interface Cell {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Pixels. */
const SIDE = 2048;
const LINE = 96;
const GAP = 6;

/** The cells, in the order of the letterings, and the picture's size in pixels. Texts shrink until all fit. */
export function layOut(letterings: Lettering[]): { cells: Cell[]; width: number; height: number } {
  for (let line = LINE; ; line *= 0.85) {
    let [left, top, bottom] = [0, 0, 1];
    const cells = letterings.map(({ text, size }) => {
      const height = Math.ceil(line * (0.3 + 0.7 * text.trimEnd().split('\n').length));
      const width = Math.min(Math.ceil((height * size[0]) / size[1]), SIDE);
      if (left + width > SIDE) [left, top] = [0, bottom + GAP];
      const cell = { left, top, width, height };
      [left, bottom] = [left + width + GAP, Math.max(bottom, top + height)];
      return cell;
    });
    if (bottom > SIDE) continue;
    const share = ({ left, top, width, height }: Cell) => ({
      left: left / SIDE,
      top: top / bottom,
      width: width / SIDE,
      height: height / bottom,
    });
    return { cells: cells.map(share), width: SIDE, height: bottom };
  }
}
