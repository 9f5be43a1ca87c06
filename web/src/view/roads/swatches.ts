// Paints every swatch into one array texture, so that a whole square of a town takes one draw call.

import * as THREE from 'three';
import { text } from '../../text';
import { boardAspect, isLimit, SHOP_ROWS, SWATCHES, type Swatch } from '../build/streets/swatches';
import { hash } from '../random';
import { FACADE_PAINTERS } from './facades';
import { accent, BLACK, type Ink, Pen, SWATCH_SIDE, tint, white } from './pen';

type Painter = (pen: Pen) => void;

/** How strongly single texels differ, on the swatches that have grain. */
const GRAIN: Partial<Record<Swatch, number>> = {
  lane: 0.13,
  asphalt: 0.13,
  slabs: 0.06,
  curb: 0.12,
  setts: 0.08,
  gravel: 0.3,
  grass: 0.2,
  concrete: 0.05,
};

/** Stones in rows, each of its own shade, with joints between. */
const stones =
  (columns: number, rows: number, stagger: number, joint: number, variety: number): Painter =>
  (pen) => {
    pen.rect(0, 0, 100, 100, tint(0.76));
    for (let row = 0; row < rows; row++) {
      for (let n = -1; n < columns; n++) {
        const ink = tint(1.02 + variety * (hash((n + columns) % columns, row, rows) - 0.5));
        pen.rect(
          ((n + stagger * (row % 2)) * 100) / columns,
          (row * 100) / rows,
          100 / columns - joint,
          100 / rows - joint,
          ink,
        );
      }
    }
  };

const dabs =
  (count: number, size: number, variety: number): Painter =>
  (pen) => {
    for (let n = 0; n < count; n++)
      pen.rect(
        (100 - size) * hash(n, 0, 7),
        (100 - size) * hash(n, 1, 7),
        size * hash(n, 2, 7),
        size * hash(n, 4, 7),
        tint(1 + variety * (hash(n, 3, 7) - 0.5)),
        0.6,
      );
  };

/** Paint and lenses take the tint's amount as their outline. */
const stencil =
  (paint: Painter): Painter =>
  (pen) => {
    pen.rect(0, 0, 100, 100, tint(0));
    paint(pen);
  };
const FULL = tint(1.2);

/** Seen from above it is stretched along the lane. `turns` is as in `DecalLook`. */
const arrow = (turns: number) =>
  stencil((pen) => {
    const stem = turns === 1 ? 64 : turns === 4 ? 36 : 50;
    pen.rect(stem - 4.5, 1, 9, turns & 2 ? 70 : 42, FULL);
    if (turns & 2) pen.path('M34 68H66L50 99z', FULL);
    const from = turns & 2 ? 18 : 32;
    for (const side of [turns & 1 ? -1 : 0, turns & 4 ? 1 : 0].filter(Boolean))
      pen.path(
        `M${stem - 4.5 * side} ${from - 2}l${30 * side} 14v-11l${21 * side} 21l${-21 * side} 17v-12l${-30 * side} -15z`,
        FULL,
      );
  });

function walker(pen: Pen, ink: Ink, x: number, y: number, size: number, isWalking: boolean): void {
  const at = (right: number, up: number) => `${x + right * size} ${y + up * size}`;
  const limbs = isWalking
    ? `M${at(-0.26, -0.5)}L${at(0, -0.02)}L${at(0.16, -0.24)}L${at(0.22, -0.5)}M${at(-0.22, 0)}L${at(0.02, 0.26)}L${at(0.26, 0.06)}`
    : `M${at(-0.07, -0.5)}V${y}M${at(0.07, -0.5)}V${y}M${at(-0.17, -0.06)}L${at(-0.12, 0.26)}H${x + 0.12 * size}L${at(0.17, -0.06)}`;
  pen.path(limbs, ink, 0.11 * size);
  pen.path(`M${at(0, 0)}L${at(isWalking ? 0.02 : 0, 0.22)}`, ink, 0.19 * size);
  pen.disc(x + (isWalking ? 0.05 * size : 0), y + 0.44 * size, 0.095 * size, ink);
}

const shops =
  (sheet: number): Painter =>
  (pen) => {
    pen.rect(0, 0, 100, 100, accent());
    const names = Object.values(text.streets.shops);
    for (let row = 0; row < SHOP_ROWS; row++) {
      const [name, family] = [names[(sheet * SHOP_ROWS + row) % names.length], row % 2 ? 'Georgia, serif' : undefined];
      pen.text(name, 50, ((row + 0.5) * 100) / SHOP_ROWS, 12, 94, [0, 1, 0.7, 0], 1, family);
    }
  };

const PAINTERS: Record<Swatch, Painter> = {
  ...FACADE_PAINTERS,
  plain: () => {},
  asphalt: () => {},
  lane(pen) {
    // Tires polish two tracks, and oil darkens the middle.
    for (let x = 0; x < 100; x++) {
      const near = (middle: number, width: number) => Math.exp(-(((x + 0.5 - middle) / width) ** 2));
      const worn = 0.06 * (near(27, 11) + near(73, 11)) - 0.05 * near(50, 9) - 0.04 * (near(0, 6) + near(100, 6));
      pen.rect(x, 0, 1.5, 100, tint(0.99 + worn + 0.018 * (hash(x, 0, 3) - 0.5)));
    }
  },
  slabs: stones(3, 4, 0.5, 0.8, 0.09),
  curb: stones(1, 2, 0, 0.8, 0.08),
  setts: stones(9, 13, 0.5, 1.3, 0.22),
  concrete: stones(1, 2, 0, 0.5, 0.05),
  grass: dabs(900, 5, 0.4),
  gravel: dabs(900, 2.5, 0.5),
  seams(pen) {
    for (let x = 0; x < 100; x += 20) {
      pen.rect(x, 0, 20, 100, tint(0.97 + 0.07 * hash(x, 0, 1)));
      pen.rect(x, 0, 1.5, 100, tint(1.2));
      pen.shadow(x + 1.5, 0, 2, 100, 0.22);
    }
  },
  tiles(pen) {
    stones(10, 7, 0, 1, 0.16)(pen);
    for (let row = 0; row < 7; row++) pen.shadow(0, (row * 100) / 7, 100, 100 / 7, 0, 0.18);
  },
  glow: (pen) => pen.rect(0, 0, 100, 100, [0, 0.8, 1.2, 0]),
  stop(pen) {
    pen.path('M32.4 7.6H67.6L92.4 32.4V67.6L67.6 92.4H32.4L7.6 67.6V32.4z', white(), 3);
    pen.text(text.streets.stop, 50, 50, 31, 76, white());
  },
  yield: (pen) => pen.path('M26 65H74L50 23z', white()),
  no_entry: (pen) => pen.rect(14, 41, 72, 18, white()),
  crossing(pen) {
    pen.path('M8 14H92L50 92z', white());
    walker(pen, BLACK, 50, 42, 42, true);
  },
  bend(pen) {
    pen.path('M50 5L95 50L50 95L5 50z', BLACK, 2);
    pen.path('M43 28V45Q43 55 53 60', BLACK, 8);
    pen.path('M47 70L68 68L58 50z', BLACK);
  },
  housing(pen) {
    pen.rect(0, 0, 100, 100, BLACK);
    pen.disc(50, 50, 40, white(0.22));
  },
  awning: (pen) => pen.rect(0, 0, 50, 100, white()),
  bars(pen) {
    pen.rect(0, 0, 100, 90, accent());
    for (let x = 0; x < 100; x += 12.5) pen.rect(x, 0, 4, 100, tint());
  },
  disc: stencil((pen) => pen.disc(50, 50, 44, FULL)),
  standing: stencil((pen) => walker(pen, FULL, 50, 49, 80, false)),
  walking: stencil((pen) => walker(pen, FULL, 50, 49, 80, true)),
  teeth: stencil((pen) => pen.path('M8 98H92L50 2z', FULL)),
  bicycle: stencil((pen) => {
    for (const x of [24, 76]) pen.disc(x, 30, 18, FULL, 5);
    pen.path('M24 30L40 66H68L52 30zM52 30L37 76M30 77H45M76 30L65 82H75', FULL, 5);
  }),
  arrow1: arrow(1),
  arrow2: arrow(2),
  arrow3: arrow(3),
  arrow4: arrow(4),
  arrow5: arrow(5),
  arrow6: arrow(6),
  arrow7: arrow(7),
  shops0: shops(0),
  shops1: shops(1),
  shops2: shops(2),
};

/** A text fills the lower or the upper half of its layer; a speed limit, the left half of that. */
function legend(pen: Pen, words: string, bottom: number): void {
  if (isLimit(words)) {
    pen.disc(25, bottom + 25, 18.5, white());
    pen.text(words, 25, bottom + 25, 22, 30, BLACK);
    return;
  }
  const [lines, stretch] = [words.trim().split('\n').slice(0, 4), boardAspect(words) / 2];
  const [pitch, inset] = [50 / (lines.length + 0.6), 3 / stretch];
  pen.rect(inset, bottom + 3, 100 - 2 * inset, 44, white());
  pen.rect(1.6 * inset, bottom + 4.8, 100 - 3.2 * inset, 40.4, tint());
  for (const [n, line] of lines.entries())
    pen.text(line, 50, bottom + 50 - pitch * (n + 0.8), 0.8 * pitch, 100 - 6 * inset, white(), stretch);
}

export function createSwatches(legends: string[]): THREE.DataArrayTexture {
  const [pen, size] = [new Pen(), 4 * SWATCH_SIDE ** 2];
  const layers = SWATCHES.length + Math.ceil(legends.length / 2);
  const texels = new Uint8Array(layers * size);
  for (const [layer, name] of SWATCHES.entries()) {
    const [own, grain] = [pen.print(PAINTERS[name]), GRAIN[name]];
    for (let i = 0; grain && i < size; i += 4) own[i] *= 1 + grain * (hash(i, 0, layer) - 0.5);
    texels.set(own, layer * size);
  }
  for (let layer = SWATCHES.length; layer < layers; layer++) {
    const pair = legends.slice(2 * (layer - SWATCHES.length)).slice(0, 2);
    texels.set(
      pen.print(() => pair.map((words, half) => legend(pen, words, 50 * half))),
      layer * size,
    );
  }
  const texture = new THREE.DataArrayTexture(texels, SWATCH_SIDE, SWATCH_SIDE, layers);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  return Object.assign(texture, { magFilter: THREE.LinearFilter, generateMipmaps: true });
}
