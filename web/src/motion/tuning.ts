// A rig's motion settings as the person changes them. The filters are the simulator's own.

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Knob } from '../generated/types/Knob';
import { MotionTuning } from '../generated/wasm/skidpad';
import { asLocated, type NamedFile } from '../host/host';
import type { Samples } from '../panel/chart';

export const PLATFORMS = ['hexapod', 'seat', 'mock-up', 'yaw-chair'] as const;

interface Description {
  platform: string;
  knobs: Knob[];
  /** Names and units. */
  columns: [string, string][];
}

export interface Tuning extends Description {
  /** Why the last change was not made. */
  refusal?: string;
  isChanged: boolean;
  change(key: string, value: string): void;
  reset(): void;
  toml(): string;
  /** Each row is a time and then `motion_channels()`. */
  preview(rows: Float64Array): Samples;
}

export const BARE_RIG: NamedFile = { name: 'rig.toml', bytes: new Uint8Array() };

export function messageOf(thrown: unknown): string {
  const { file, line, key, message } = asLocated(thrown) ?? { message: String(thrown) };
  return [file && line ? `${file}:${line}` : file, key, message].filter(Boolean).join(': ');
}

/** `rig` is known to load. */
export function useTuning(rig: NamedFile): Tuning {
  const [{ of, changes, refusal }, set] = useState({ of: rig, changes: {} as Record<string, string>, refusal: '' });
  const load = (made: Record<string, string>) =>
    new MotionTuning(
      rig.name,
      rig.bytes,
      Object.entries(made).map(([key, value]) => `motion.${key}=${value}`),
    );
  const present = of === rig ? changes : {};
  const tuning = useMemo(() => load(present), [rig, changes]);
  useLayoutEffect(() => () => tuning.free(), [tuning]);
  return useMemo(() => {
    const description: Description = JSON.parse(tuning.describe());
    return {
      ...description,
      refusal,
      isChanged: Object.keys(present).length > 0,
      change(key, value) {
        try {
          load({ ...present, [key]: value }).free();
          set({ of: rig, changes: { ...present, [key]: value }, refusal: '' });
        } catch (thrown) {
          set({ of: rig, changes: present, refusal: messageOf(thrown) });
        }
      },
      reset: () => set({ of: rig, changes: {}, refusal: '' }),
      toml: () => tuning.toml(),
      preview: (rows) => samplesOf(tuning.preview(rows), description.columns),
    };
  }, [tuning, refusal]);
}

function samplesOf(values: Float64Array, columns: Description['columns']): Samples {
  const width = columns.length;
  const column = (index: number) =>
    Float64Array.from({ length: values.length / width }, (_, row) => values[row * width + index]);
  const times = column(0);
  const before = (time: number) => times.findLastIndex((it) => it < time) + 1;
  return {
    marks: [],
    between: (name, from, to) =>
      column(columns.findIndex(([it]) => it === name)).subarray(before(from), before(to + 1e-6)),
  };
}
