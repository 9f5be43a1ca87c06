// Draws one plot with uPlot: channels against time, or against another channel.

import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Mark, Trace } from './trace';
import type { Shown } from './units';

/** They differ in lightness as well as in hue. */
export const COLORS = ['#1c7480', '#c7441f', '#c98f00', '#6b4c9a', '#33272a'];
const [SOFT, GRID, PAPER] = ['#6d5d57', '#efe6d4', '#fffdf8'];
/** The opacity of what came before the last switch. */
const PALE = 0.3;
/** The least that an axis spans, by unit, so that noise at rest does not fill the plot. */
const LEAST_SPAN: Record<string, number> = { N: 100, rpm: 100, m: 0.01, '': 0.1, '%': 10 };

export type Samples = Pick<Trace, 'between' | 'marks'>;

type Column = (number | null)[];

export class Chart {
  private readonly plot: UPlot;
  private readonly resizing: ResizeObserver;
  private readonly font: string;
  private readonly rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  private window: [number, number] = [0, 1];
  private marks: Mark[] = [];
  /** Against a channel: its samples, each of the others', and how many came before the last switch. */
  private curves = { x: [] as Column, y: [] as Column[], old: 0 };

  constructor(
    element: HTMLElement,
    private readonly x: Shown,
    private readonly y: Shown[],
  ) {
    this.font = `${0.7 * this.rem}px ${getComputedStyle(element).fontFamily}`;
    const isTimed = x.name === 'time';
    const units = [...new Set(y.map(({ unit }) => unit))];
    const axis = (stroke: string, hasGrid: boolean): UPlot.Axis => ({
      stroke,
      font: this.font,
      gap: 3,
      ticks: { show: false },
      grid: { show: hasGrid, stroke: GRID, width: 1 },
      values: (_, ticks) => ticks.map(tickLabel),
    });
    const sides = units.map((unit, index) => ({
      ...axis(units.length > 1 ? COLORS[y.findIndex((it) => it.unit === unit)] : SOFT, index === 0),
      scale: `y${unit}`,
      side: index === 0 ? 3 : 1,
      size: 2.3 * this.rem,
      space: 1.3 * this.rem,
    }));
    this.plot = new UPlot(
      {
        width: element.clientWidth,
        height: element.clientHeight,
        padding: [6, units.length > 1 ? 0 : 10, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { time: false, range: isTimed ? () => this.window : range(x.unit) },
          ...Object.fromEntries(units.map((unit) => [`y${unit}`, { range: range(unit) }])),
        },
        axes: [{ ...axis(SOFT, true), size: 1.2 * this.rem, space: 2.6 * this.rem }, ...sides],
        series: [
          {},
          ...y.map(({ unit }, index) => ({
            scale: `y${unit}`,
            stroke: COLORS[index],
            width: 1.6,
            points: { show: false },
            // uPlot wants x in order, so against a channel it only finds the scales.
            ...(isTimed ? {} : { paths: () => null }),
          })),
        ],
        hooks: { draw: [() => (isTimed ? this.drawMarks() : this.drawCurves())] },
      },
      [[], ...y.map(() => [])],
      element,
    );
    this.resizing = new ResizeObserver(() =>
      this.plot.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    this.resizing.observe(element);
  }

  /** Shows the `span` seconds up to `now`, and returns the last value of each channel, x first. */
  show(trace: Samples, now: number, span: number): (number | null | undefined)[] {
    const times = trace.between('time', now - span, now) ?? [];
    const [x, ...y] = [this.x, ...this.y].map(({ name, factor }) => {
      const samples = trace.between(name, now - span, now);
      return Array.from(times, (_, index) =>
        Number.isFinite(samples?.[index]) ? (samples?.[index] ?? 0) * factor : null,
      );
    });
    const start = Math.max(now - span, times[0] ?? now);
    this.window = [start, start + span];
    this.marks = trace.marks.filter(({ time }) => time >= start && time <= now);
    if (this.x.name === 'time') {
      this.plot.setData([x as number[], ...y]);
    } else {
      const switched = this.marks.at(-1)?.time ?? -Infinity;
      this.curves = { x, y, old: times.findLastIndex((time) => time <= switched) + 1 };
      this.plot.setData([extent(x), ...y.map(extent)]);
    }
    return [x, ...y].map((column) => column.at(-1));
  }

  destroy() {
    this.resizing.disconnect();
    this.plot.destroy();
  }

  private drawMarks() {
    const { ctx, bbox } = this.plot;
    const ratio = UPlot.pxRatio;
    ctx.save();
    Object.assign(ctx, {
      fillStyle: SOFT,
      strokeStyle: PAPER,
      lineWidth: 4 * ratio,
      lineJoin: 'round',
      textAlign: 'right',
      textBaseline: 'top',
    });
    ctx.font = this.font.replace(/[\d.]+/, (size) => String(Number(size) * ratio));
    let taken = Infinity;
    for (const { time, label } of this.marks.toReversed()) {
      const x = Math.round(this.plot.valToPos(time, 'x', true));
      ctx.fillRect(x, bbox.top, ratio, bbox.height);
      const width = ctx.measureText(label).width + 4 * ratio;
      const right = x + width < Math.min(taken, bbox.left + bbox.width) ? x + width : x - 3 * ratio;
      if (right > taken || right - width < bbox.left) continue;
      ctx.strokeText(label, right, bbox.top);
      ctx.fillText(label, right, bbox.top);
      taken = right - width - 3 * ratio;
    }
    ctx.restore();
  }

  private drawCurves() {
    const { plot, curves } = this;
    const { ctx } = plot;
    ctx.save();
    Object.assign(ctx, { lineWidth: 1.6 * UPlot.pxRatio, lineJoin: 'round' });
    for (const [series, values] of curves.y.entries()) {
      const point = (index: number) => {
        const [x, y] = [curves.x[index], values[index]];
        if (typeof x !== 'number' || typeof y !== 'number') return;
        return [plot.valToPos(x, 'x', true), plot.valToPos(y, `y${this.y[series].unit}`, true)] as const;
      };
      ctx.strokeStyle = ctx.fillStyle = COLORS[series];
      for (const [from, to, alpha] of [
        [0, curves.old, PALE],
        [curves.old, values.length, 1],
      ]) {
        ctx.globalAlpha = alpha;
        ctx.beginPath();
        for (let index = from; index < to; index++) {
          const at = point(index);
          if (at) ctx.lineTo(...at);
        }
        ctx.stroke();
      }
      const last = point(values.length - 1);
      ctx.beginPath();
      if (last) ctx.arc(...last, 3.5 * UPlot.pxRatio, 0, 2 * Math.PI);
      ctx.fill();
    }
    ctx.restore();
  }
}

function extent(values: Column): number[] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return low <= high ? [low, high] : [0, 0];
}

/** Out to round steps, so that an axis stands still while the curve moves. */
function range(unit: string): UPlot.Range.Function {
  return (_, low, high) => {
    const middle = ((low ?? 0) + (high ?? 0)) / 2;
    const span = Math.max(1.06 * ((high ?? 0) - (low ?? 0)), LEAST_SPAN[unit] ?? 1);
    const step = 10 ** Math.floor(Math.log10(span * 0.7)) / 2;
    return [Math.floor((middle - span / 2) / step) * step, Math.ceil((middle + span / 2) / step) * step];
  };
}

function tickLabel(value: number): string {
  const isLarge = Math.abs(value) >= 1000 && value % 100 === 0;
  return `${Number((isLarge ? value / 1000 : value).toPrecision(6))}${isLarge ? 'k' : ''}`.replace('-', '−');
}
