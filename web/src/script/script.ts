// What the page knows of the script that steps its ride. Every label and value in it is the script's own text.

import type { PlotChoice } from '../panel/layout';
import { Store } from '../store';

export type Control = { label: string } & (
  | { kind: 'slider'; value: number; low: number; high: number; step: number; unit: string }
  | { kind: 'switch'; value: boolean }
  | { kind: 'choice'; value: string; options: string[] }
  | { kind: 'readout'; value: number | string | null; unit: string; decimals: number }
);

export interface ScriptPanel {
  controls: Control[];
  plots: PlotChoice[];
}

export interface Adjustment {
  index: number;
  value: Control['value'];
}

export interface Ending {
  reason: 'finished' | 'failed' | 'replaced' | 'refused' | 'lost';
  /** A traceback, or why a message was refused. */
  detail?: string | null;
}

/** The script's word on a control waits this long after the person's, ms, so that a late echo cannot jerk a slider. */
const ECHO = 400;

export class Script {
  readonly panel = new Store<ScriptPanel>({ controls: [], plots: [] });
  readonly ending = new Store<Ending | undefined>(undefined);
  /** By index. Each shows at once, even in a pause, when the script does not run. */
  private readonly adjusted = new Map<number, { value: Control['value']; at: number }>();

  constructor(private readonly tell: (adjustment: Adjustment) => void) {}

  show(panel: ScriptPanel) {
    for (const [index, { at }] of this.adjusted) if (performance.now() > at + ECHO) this.adjusted.delete(index);
    this.overlay(panel);
  }

  adjust(index: number, value: Control['value']) {
    this.tell({ index, value });
    this.adjusted.set(index, { value, at: performance.now() });
    this.overlay(this.panel.value);
  }

  /** The first reason is the true one. */
  end(ending: Ending) {
    if (!this.ending.value) this.ending.set(ending);
  }

  private overlay({ controls, plots }: ScriptPanel) {
    const shown = (control: Control, index: number) =>
      ({ ...control, value: this.adjusted.get(index)?.value ?? control.value }) as Control;
    this.panel.set({ controls: controls.map(shown), plots });
  }
}
