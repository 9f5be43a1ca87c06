// A script's sliders, switches, choices and read-outs, at the top of the engineer's panel.

import { useLayoutEffect, useState } from 'preact/hooks';
import { useStore } from '../store';
import { text } from '../text';
import type { Control, Script, ScriptPanel } from './script';

/** The least time between redraws, ms. Read-outs change faster than anyone can read. */
const PERIOD = 100;

export function ScriptControls({ script }: { script: Script }) {
  const [{ controls }, refresh] = useThrottled(script);
  const hasEnded = Boolean(useStore(script.ending));
  if (controls.length === 0) return null;
  const adjust = (index: number) => (value: Control['value']) => {
    script.adjust(index, value);
    refresh();
  };
  return (
    <section class="scripted" aria-label={text.script.title}>
      <h3>{text.script.title}</h3>
      {controls.map((control, index) => (
        <Row key={index} control={control} isOff={hasEnded} onChange={adjust(index)} />
      ))}
    </section>
  );
}

function useThrottled({ panel }: Script): [ScriptPanel, () => void] {
  const [, setSeen] = useState(panel.value);
  const refresh = () => setSeen(panel.value);
  useLayoutEffect(() => {
    const timer = setInterval(refresh, PERIOD);
    return () => clearInterval(timer);
  }, [panel]);
  return [panel.value, refresh];
}

function Row({ control, isOff, onChange }: { control: Control; isOff: boolean; onChange(to: Control['value']): void }) {
  const { label } = control;
  if (control.kind === 'readout') {
    const { value, decimals, unit } = control;
    return (
      <dl class={typeof value === 'string' ? 'worded' : undefined}>
        <dt>{label}</dt>
        <dd>
          <b>{typeof value === 'number' ? digits(value, decimals) : (value ?? '–')}</b> <i>{unit}</i>
        </dd>
      </dl>
    );
  }
  if (control.kind === 'slider') {
    const { value, low, high, step, unit } = control;
    return (
      <label>
        <span>{label}</span>
        <input
          type="range"
          aria-label={label}
          {...{ min: low, max: high, step, value }}
          disabled={isOff}
          onInput={(event) => onChange(Math.min(high, Math.max(low, event.currentTarget.valueAsNumber)))}
          // Here the arrow keys move the slider, and not the vehicle.
          onKeyDown={(event) => event.key.startsWith('Arrow') && event.stopPropagation()}
        />
        <span class="amount">
          <b>{digits(value, decimalsOf(step))}</b> <i>{unit}</i>
        </span>
      </label>
    );
  }
  if (control.kind === 'switch') {
    const { value } = control;
    return (
      <button type="button" class="toggle" aria-pressed={value} disabled={isOff} onClick={() => onChange(!value)}>
        {label}
      </button>
    );
  }
  return (
    <fieldset disabled={isOff}>
      <legend>{label}</legend>
      {control.options.map((option) => (
        <button key={option} type="button" aria-pressed={option === control.value} onClick={() => onChange(option)}>
          {option}
        </button>
      ))}
    </fieldset>
  );
}

function digits(value: number, decimals: number): string {
  const fixed = value.toFixed(decimals);
  return fixed.replace('-', Number(fixed) === 0 ? '' : '−');
}

/** Enough to show two significant digits of the step. */
function decimalsOf(step: number): number {
  const [mantissa, exponent] = step.toExponential(1).split('e');
  return Math.min(12, Math.max(0, (mantissa.endsWith('0') ? 0 : 1) - Number(exponent)));
}
