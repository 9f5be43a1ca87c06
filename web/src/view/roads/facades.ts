// The swatches of walls: each is one bay of one story.

import type { FACADES } from '../build/streets/swatches';
import { hash } from '../random';
import { accent, BLACK, glass, type Ink, type Pen, tint, white } from './pen';

/** Glass in a recess, behind a frame and bars, which are given as shares of its width and its height. */
function pane(
  pen: Pen,
  [x, y, width, height]: number[],
  frame: Ink,
  uprights: number[] = [0.5],
  rails: number[] = [0.7],
) {
  pen.rect(x, y, width, height, frame);
  pen.rect(x + 1.6, y + 1.6, width - 3.2, height - 3.2, glass());
  pen.shadow(x + 1.6, y + 1.6, width - 3.2, height - 3.2, 0.3, 0);
  for (const share of uprights) pen.rect(x + share * width - 0.9, y, 1.8, height, frame);
  for (const share of rails) pen.rect(x, y + share * height - 0.8, width, 1.6, frame);
  pen.shadow(x, y + height - 4, width, 4, 0.28, 0.42);
  pen.shadow(x, y, 1.8, height - 4, 0.22);
}

/** A molding, with its shadow below. */
function ledge(pen: Pen, x: number, y: number, width: number, height: number, ink = white()) {
  pen.shadow(x + 0.5, y - 3.5, width - 1, 3.5, 0.03, 0.3);
  pen.rect(x, y, width, height, ink);
}

function curtains(pen: Pen, [x, y, width, height]: number[]) {
  for (const left of [x + 1.8, x + 0.82 * width - 1.8])
    pen.rect(left, y + 1.8, 0.18 * width, 0.66 * height - 1.8, [0, 0.45, 0.55, 0], 0.7);
}

function sash(pen: Pen, box: number[]) {
  const [x, y, width, height] = box;
  pen.rect(x - 4, y - 1, width + 8, height + 5, white(0.97));
  pane(pen, box, white(0.9));
  curtains(pen, box);
  ledge(pen, x - 6, y - 3.5, width + 12, 3);
}

function plaster(pen: Pen) {
  for (let n = 0; n < 60; n++)
    pen.rect(90 * hash(n, 0, 1), 94 * hash(n, 1, 1), 4 + 6 * hash(n, 2, 1), 6, tint(0.94 + 0.12 * hash(n, 3, 1)), 0.25);
}

function boards(pen: Pen) {
  for (let y = 0; y < 100; y += 100 / 14) pen.shadow(0, y, 100, 100 / 14, 0, 0.15);
}

function sheet(pen: Pen) {
  for (let x = 0; x < 100; x += 6.25) pen.shadow(x, 0, 2.2, 100, 0.14);
}

/** Courses of stone on a plinth, darker toward the ground. */
function rustic(pen: Pen) {
  for (let y = 26; y < 100; y += 12) pen.shadow(0, y, 100, 1.1, 0.2);
  pen.rect(0, 0, 100, 14, [0.25, 0.36, 0, 0]);
  pen.shadow(0, 0, 100, 30, 0.2, 0);
}

function door(pen: Pen, x: number, width: number, height: number) {
  pen.rect(x - 4, 0, width + 8, height + 4, white(0.95));
  pen.rect(x, 0, width, height, accent());
  for (const left of [x + 3, x + width / 2 + 1.5]) {
    pen.shadow(left, 7, width / 2 - 4.5, 0.28 * height, 0.22);
    pen.rect(left, 0.45 * height, width / 2 - 4.5, 0.45 * height, glass(0.9));
  }
  pen.shadow(x, height - 4, width, 4, 0.2, 0.4);
  pen.rect(x - 5, 0, width + 10, 3, white(0.62));
}

/** Shelves of wares and a lamp, seen through a shop's window. */
function wares(pen: Pen, from: number, to: number) {
  for (const [row, y] of [17, 33].entries()) {
    for (let x = from, n = 0; x < to - 7; x += 8 + 5 * hash(n, row, 2), n++) {
      const ink: Ink = [
        [0, 0.5, 0.6, 0],
        [0, 0, 0.4, 0.9],
        [0.6, 0, 0.45, 0],
      ][(n + row) % 3] as unknown as Ink;
      pen.rect(x, y, 4 + 3 * hash(n, row, 3), 4 + 7 * hash(n, row, 4), ink, 0.85);
    }
    pen.shadow(from - 2, y - 1.2, to - from + 2, 1.2, 0.45);
  }
  pen.shadow((from + to) / 2 - 0.3, 59, 0.6, 12, 0.6);
  pen.disc((from + to) / 2, 57, 2.6, [0, 0.7, 1, 0]);
}

function shopFront(pen: Pen) {
  pen.rect(0, 76, 100, 19, accent());
  ledge(pen, 0, 94, 100, 2.5, accent(1.2));
  pen.rect(4, 0, 92, 76, accent(0.85));
  pen.shadow(0, 0, 100, 22, 0.25, 0);
}

const arch = (x: number, y: number, width: number, height: number, rise: number) =>
  `M${x} ${y}h${width}v${height - rise}a${width / 2} ${rise} 0 0 1 ${-width} 0z`;

export const FACADE_PAINTERS: Record<(typeof FACADES)[number], (pen: Pen) => void> = {
  plaster,
  boards,
  sheet,
  classic(pen) {
    plaster(pen);
    ledge(pen, 0, 97.5, 100, 2.5, tint(1.1));
    sash(pen, [31, 24, 38, 54]);
    ledge(pen, 24, 84, 52, 3);
  },
  pediment(pen) {
    plaster(pen);
    pen.rect(28, 5, 44, 12, tint(1.1));
    sash(pen, [31, 22, 38, 56]);
    ledge(pen, 22, 84, 56, 2.5);
    pen.path('M22 86.5H78L50 97z', white());
    pen.path('M33 87.5H67L50 94z', [0.4, 0.4, 0, 0]);
  },
  brick(pen) {
    pen.rect(0, 0, 100, 100, [0.8, 0.16, 0, 0]);
    for (let row = 0; row < 28; row++) {
      for (let n = -1; n < 10; n++)
        pen.rect(10 * n + 5 * (row % 2), (row * 100) / 28, 9.4, 3, tint(0.86 + 0.26 * hash((n + 10) % 10, row, 5)));
    }
    pen.path(arch(26, 76, 48, 12, 7), [0.35, 0.55, 0, 0]);
    pane(pen, [29, 24, 42, 55], white(0.92), [1 / 3, 2 / 3]);
    ledge(pen, 25, 21, 50, 3, white(0.85));
  },
  modern(pen) {
    pen.shadow(0, 0, 100, 0.8, 0.2);
    pen.rect(16, 8, 68, 22, [0.55, 0, 0, 0.45]);
    pane(pen, [16, 30, 68, 54], white(0.95), [0.66], []);
    curtains(pen, [16, 30, 68, 74]);
  },
  railing(pen) {
    plaster(pen);
    pen.rect(26, 6, 48, 80, white(0.97));
    pane(pen, [30, 8, 40, 74], white(0.9), [0.5], [0.76]);
    ledge(pen, 20, 5, 60, 3);
    for (let x = 22; x < 79; x += 4) pen.rect(x - 0.5, 8, 1, 28, BLACK);
    pen.rect(21, 35, 58, 1.8, BLACK);
  },
  shutters(pen) {
    plaster(pen);
    sash(pen, [33, 25, 34, 54]);
    for (const x of [14, 70]) {
      pen.rect(x, 25, 16, 55, accent(1.15));
      for (let y = 28; y < 77; y += 3.5) pen.shadow(x + 2, y, 12, 1.3, 0.3);
    }
  },
  curtain(pen) {
    pen.rect(0, 0, 100, 100, glass(1.1));
    pen.rect(0, 0, 100, 22, [0.3, 0.04, 0.2, 0.35]);
    pen.shadow(0, 22, 100, 78, 0.15, 0);
    for (const x of [0, 50]) pen.rect(x, 0, 2.4, 100, tint(0.9));
    for (const y of [0, 21]) pen.rect(0, y, 100, 1.6, tint(0.9));
  },
  ribbon(pen) {
    pen.shadow(0, 0, 0.7, 100, 0.15);
    pane(pen, [-1, 32, 102, 54], white(0.3), [1 / 3, 2 / 3], []);
    ledge(pen, -1, 30, 102, 2, tint(1.1));
  },
  arches(pen) {
    plaster(pen);
    for (const x of [-8, 92]) {
      pen.shadow(x - 2, 0, 20, 100, 0.12);
      pen.rect(x, 0, 16, 100, white(0.97));
    }
    ledge(pen, -1, 94, 102, 6);
    pen.path(arch(26, 18, 48, 68, 15), white());
    pen.path(arch(31, 21, 38, 62, 12), glass(0.85));
    pen.path('M43.6 21V81M56.4 21V81M31 37H69M31 54H69M31 70H69', white(0.8), 1.1);
    ledge(pen, 23, 16, 54, 2.5);
  },
  timber(pen) {
    boards(pen);
    sash(pen, [30, 34, 40, 44]);
  },
  cottage(pen) {
    plaster(pen);
    sash(pen, [33, 34, 34, 44]);
    for (const x of [15, 71]) pen.rect(x, 33, 14, 47, accent(1.15));
  },
  porch(pen) {
    boards(pen);
    door(pen, 33, 34, 74);
    ledge(pen, 24, 80, 52, 3.5);
  },
  gate(pen) {
    sheet(pen);
    pen.rect(10, 0, 80, 84, white(0.45));
    pen.rect(13, 0, 74, 81, [0, 0.4, 0, 0.7]);
    for (let y = 0; y < 81; y += 9) pen.shadow(13, y, 74, 1.2, 0.3);
  },
  base(pen) {
    rustic(pen);
    pane(pen, [29, 32, 42, 48], white(0.9));
    curtains(pen, [29, 32, 42, 48]);
    ledge(pen, 26, 29, 48, 3, white(0.85));
  },
  door(pen) {
    rustic(pen);
    pen.rect(23, 60, 54, 24, white(0.95));
    door(pen, 27, 46, 62);
    pane(pen, [27, 65, 46, 15], accent(), [1 / 3, 2 / 3], []);
    ledge(pen, 19, 84, 62, 3.5);
  },
  shop(pen) {
    shopFront(pen);
    pane(pen, [7, 12, 86, 62], accent(0.7), [], [0.82]);
    wares(pen, 13, 90);
  },
  shopDoor(pen) {
    shopFront(pen);
    pane(pen, [7, 12, 48, 62], accent(0.7), [], [0.82]);
    wares(pen, 12, 53);
    pane(pen, [60, 5, 32, 69], accent(1.1), [], [0.33, 0.8]);
    pen.rect(63, 25, 1.4, 11, white());
  },
  arcade(pen) {
    rustic(pen);
    pen.path(arch(8, 0, 84, 90, 30), white(0.9));
    pen.path(arch(12, 0, 76, 86, 27), accent(0.8));
    pen.path(arch(15, 12, 70, 72, 25), glass(0.9));
    wares(pen, 20, 84);
    pen.path('M15 62H85M38 62V82M62 62V82', accent(0.8), 1.8);
  },
  lobby(pen) {
    pane(pen, [7, 2, 86, 80], white(0.28), [0.5], [0.72]);
    pen.shadow(0, 0, 100, 25, 0.25, 0);
    ledge(pen, -1, 84, 102, 16, tint(0.92));
  },
};
