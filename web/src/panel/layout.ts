// What the panel shows, remembered by the browser.

import { Store } from '../store';
import { loadRecord, saveRecord } from '../stored';

export const SECTIONS = ['setup', 'tuning', 'places', 'plots', 'motion', 'log'] as const;
export type Section = (typeof SECTIONS)[number];

/** How much of the past a plot can show, s. */
export const SPANS = [10, 30, 120];
/** Rows of a log in a second. */
export const LOG_RATES = [1, 10, 100, 1000];
export const MOST_PLOTS = 6;
/** On one plot: as many as there are colors. */
export const MOST_CHANNELS = 5;

/** By the channels' names. */
export interface PlotChoice {
  x: string;
  y: string[];
}

interface Layout {
  /** Those that are open, the last opened first. */
  sections: Section[];
  plots: PlotChoice[];
  span: number;
  log: { channels: string[]; rate: number; average: boolean };
}

const KEY = 'skidpad.panel';
const VERSION = 1;
const USUAL: Layout = {
  sections: ['setup', 'plots'],
  plots: [
    { x: 'time', y: ['lat_acc', 'steering_wheel_angle'] },
    { x: 'lat_acc', y: ['steer_torque'] },
  ],
  span: 30,
  log: { channels: [], rate: 10, average: false },
};

function isPlot(value: unknown): value is PlotChoice {
  const { x, y } = { ...(value as Record<string, unknown>) };
  const isList = Array.isArray(y) && y.length > 0 && y.length <= MOST_CHANNELS;
  return isList && [x, ...y].every((name) => typeof name === 'string');
}

class LayoutStore extends Store<Layout> {
  constructor() {
    const { sections, plots, span, log } = loadRecord(KEY, VERSION);
    const { channels, rate, average } = { ...(log as Record<string, unknown>) };
    super({
      sections: Array.isArray(sections) ? sections.filter((it) => SECTIONS.includes(it)) : USUAL.sections,
      plots: Array.isArray(plots) ? plots.filter(isPlot).slice(0, MOST_PLOTS) : USUAL.plots,
      span: SPANS.find((it) => it === span) ?? USUAL.span,
      log: {
        channels: Array.isArray(channels) ? channels.filter((it) => typeof it === 'string') : [],
        rate: LOG_RATES.find((it) => it === rate) ?? USUAL.log.rate,
        average: average === true,
      },
    });
  }

  choose(change: Partial<Layout>) {
    this.update(change);
    saveRecord(KEY, VERSION, this.value);
  }
}

export const layout = new LayoutStore();
