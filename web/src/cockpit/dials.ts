// The scale of a dial, and the one picture that holds every dial's face, needle, figure and lamp.

import type { Instruments } from '../generated/types/Instruments';

/** A needle sweeps this far, rad, evenly to each side of straight up. */
const SWEEP = (250 * Math.PI) / 180;
/** Pixels: the side of the picture, of a dial's face, and of any other cell. */
const [SIDE, DIAL, CELL] = [1024, 512, 128];
const RED = '#ff4a3d';
const FONT = 'system-ui, sans-serif';

/** In the unit that is written on the dial. */
export interface Scale {
  top: number;
  /** Between figures. */
  step: number;
  /** Where the red band begins. */
  red?: number;
  unit: string;
}

/** A place in the picture, as shares of its side: left, top, width, height. */
export type Cell = [number, number, number, number];

/** The shortest round scale that reaches `least` with no more figures than can be read on a small screen. */
export function scaleTo(least: number, unit: string): Scale {
  const decade = 10 ** Math.floor(Math.log10(least / 10));
  const fits = (step: number) => Math.ceil(least / step - 1e-6) <= (least < 100 ? 9 : least < 200 ? 8 : 7);
  const step = decade * ([1, 2, 4, 5, 10].find((multiple) => fits(multiple * decade)) ?? 20);
  return { top: step * Math.ceil(least / step - 1e-6), step, unit };
}

/** Clockwise from straight up, rad. The needle stops on its pins. */
export function needleAngle({ top }: Scale, value: number): number {
  return SWEEP * (Math.min(Math.max(value / top, 0), 1.02) - 0.5);
}

export class Artwork {
  readonly canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  /** Kept on the CPU, since it is read once, into a texture. */
  private readonly pen = this.canvas.getContext('2d', { willReadFrequently: true });
  private dials = 0;
  private cells = 0;

  constructor(private readonly colors: Record<keyof Pick<Instruments, 'face' | 'ink' | 'needle'>, string>) {}

  /** There is room for two. */
  dial(scale: Scale): Cell {
    return this.paint(DIAL * this.dials++, 0, DIAL, (pen) => {
      const { face, ink } = this.colors;
      const ring = (radius: number, width: number, color: string, from = 0, to = 2 * Math.PI) =>
        stroke(pen, width, color, () => pen.arc(0, 0, radius, from - Math.PI / 2, to - Math.PI / 2));
      ring(47, 94, face);
      ring(95, 4, `${ink}70`);
      if (scale.red) ring(85, 12, RED, needleAngle(scale, scale.red), needleAngle(scale, scale.top));
      for (let i = 0; i <= Math.round((2 * scale.top) / scale.step); i++) {
        const value = (i * scale.step) / 2;
        const angle = needleAngle(scale, value);
        const at = (radius: number) => [radius * Math.sin(angle), -radius * Math.cos(angle)] as const;
        stroke(pen, i % 2 ? 2.5 : 4, ink, () => {
          pen.moveTo(...at(91));
          pen.lineTo(...at(i % 2 ? 84 : 79));
        });
        const figure = String(Number(value.toPrecision(4)));
        const color = scale.red && value >= scale.red ? RED : ink;
        if (i % 2 === 0) write(pen, figure, ...at(61), scale.top < 100 ? 29 : 23, 31, color);
      }
      write(pen, scale.unit, 0, 66, 19, 84, `${ink}d0`);
    });
  }

  /** It points up from the cell's middle. */
  needle(): Cell {
    return this.cell((pen) => {
      pen.fillStyle = this.colors.needle;
      pen.fill(new Path2D('M-6 20L-2.6 -88H2.6L6 20Z'));
      stroke(pen, 13, this.colors.face, () => pen.arc(0, 0, 6.5, 0, 2 * Math.PI));
      stroke(pen, 3, this.colors.needle, () => pen.arc(0, 0, 13, 0, 2 * Math.PI));
    });
  }

  /** This and the lamps are white, to be tinted. There is room for 32 in all. */
  letter(letter: string): Cell {
    return this.cell((pen) => write(pen, letter, 0, 0, 190, 130, 'white'));
  }

  /** A word in a ring between brackets, as on the lamps of brakes. */
  brakeLamp(word: string): Cell {
    return this.cell((pen) => {
      stroke(pen, 13, 'white', () => pen.arc(0, 0, 64, 0, 2 * Math.PI));
      for (const middle of [0, Math.PI]) stroke(pen, 13, 'white', () => pen.arc(0, 0, 88, middle - 0.7, middle + 0.7));
      write(pen, word, 0, 0, word.length > 1 ? 62 : 92, 104, 'white');
    });
  }

  /** A word over a pair of skid marks. */
  skidLamp(word: string): Cell {
    return this.cell((pen) => {
      write(pen, word, 0, -42, 100, 180, 'white');
      Object.assign(pen, { lineWidth: 15, strokeStyle: 'white', lineCap: 'round' });
      pen.stroke(new Path2D('M-30 16c-60 26 50 36-16 66M46 16c-60 26 50 36-16 66'));
    });
  }

  /** A pictogram, drawn in a square of 24. */
  strokes(path: string): Cell {
    return this.cell((pen) => {
      pen.transform(8, 0, 0, 8, -96, -96);
      Object.assign(pen, { lineWidth: 2.6, strokeStyle: 'white', lineCap: 'round', lineJoin: 'round' });
      pen.stroke(new Path2D(path));
    });
  }

  /** A headlamp whose rays fall by `dip`. */
  beamLamp(dip: number): Cell {
    return this.cell((pen) => {
      Object.assign(pen, { lineWidth: 16, strokeStyle: 'white', lineCap: 'round', lineJoin: 'round' });
      const rays = [-45, -15, 15, 45].map((y) => `M-24 ${y - dip / 2}l-62 ${1.5 * dip}`);
      pen.stroke(new Path2D(`M12-58c98 0 98 116 0 116c-12-30-12-86 0-116z${rays.join('')}`));
    });
  }

  private cell(draw: (pen: CanvasRenderingContext2D) => void): Cell {
    const [column, row] = [this.cells % (SIDE / CELL), Math.floor(this.cells++ / (SIDE / CELL))];
    return this.paint(CELL * column, DIAL + CELL * row, CELL, draw);
  }

  /** `draw` has the square from -100 to 100, with y down. */
  private paint(left: number, top: number, side: number, draw: (pen: CanvasRenderingContext2D) => void): Cell {
    if (this.pen) {
      this.pen.save();
      this.pen.setTransform(side / 200, 0, 0, side / 200, left + side / 2, top + side / 2);
      draw(this.pen);
      this.pen.restore();
    }
    return [left / SIDE, top / SIDE, side / SIDE, side / SIDE];
  }
}

function stroke(pen: CanvasRenderingContext2D, lineWidth: number, strokeStyle: string, path: () => void): void {
  Object.assign(pen, { lineWidth, strokeStyle });
  pen.beginPath();
  path();
  pen.stroke();
}

function write(
  pen: CanvasRenderingContext2D,
  words: string,
  x: number,
  y: number,
  size: number,
  widest: number,
  fillStyle: string,
) {
  Object.assign(pen, { font: `700 ${size}px ${FONT}`, textAlign: 'center', fillStyle });
  pen.fillText(words, x, y + 0.36 * size, widest);
}
