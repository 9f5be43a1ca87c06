// Labeled inputs. Each reports with itself as the gesture, so that typing in one is undone in one step.

import { useState } from 'preact/hooks';

interface Props<T> {
  label: string;
  value: T;
  onChange(value: T, gesture?: unknown): void;
}

const LONGEST_LINE = 80;
const LONGEST_MESSAGE = 400;

export function TextField({ label, value, onChange }: Props<string>) {
  return (
    <label class="wide">
      {label}
      <input
        value={value}
        maxLength={LONGEST_LINE}
        onInput={({ currentTarget }) => onChange(currentTarget.value, currentTarget)}
      />
    </label>
  );
}

export function MessageField({ label, value, onChange }: Props<string>) {
  return (
    <label class="wide">
      {label}
      <textarea
        rows={2}
        value={value}
        maxLength={LONGEST_MESSAGE}
        onInput={({ currentTarget }) => onChange(currentTarget.value, currentTarget)}
      />
    </label>
  );
}

/** What is typed counts only while it is within the range; on leaving, the field shows what counts. */
export function NumberField({ label, value, range: [min, max], onChange }: Props<number> & { range: number[] }) {
  const [typed, setTyped] = useState<string>();
  const type = (input: HTMLInputElement) => {
    setTyped(input.value);
    if (input.valueAsNumber >= min && input.valueAsNumber <= max) onChange(input.valueAsNumber, input);
  };
  return (
    <label>
      {label}
      <input
        type="number"
        step="any"
        required
        min={min}
        max={max}
        value={typed ?? value}
        onInput={(event) => type(event.currentTarget)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

export function CheckField({ label, value, onChange }: Props<boolean>) {
  return (
    <label class="check wide">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

/** `options` are each a value and its words. */
export function ChoiceField({ label, value, options, onChange }: Props<string> & { options: [string, string][] }) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
