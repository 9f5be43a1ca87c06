// Asks a person to work one control after another, and maps what moved.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Button } from '../../generated/types/Button';
import type { Mapping } from '../../generated/types/Mapping';
import type { Travel } from '../../generated/types/Travel';
import { Calibration, rotation_range } from '../../generated/wasm/skidpad';
import { Icon } from '../../hud/icons';
import type { Wheel } from '../../input/wheel';
import { fill, text } from '../../text';
import { buttonTitle, LEVERS, placeOf, type Step, shortName, withButton, withTravel } from './controls';
import { Devices } from './devices';

/** A hand finds a quarter turn no better than gives the range to this, rad. */
const RANGE_GRAIN = Math.PI / 18;

interface Found {
  mapping: Mapping;
  words: string;
}

interface Props {
  wheel: Wheel;
  steps: Step[];
  save(mapping: Mapping): void;
  onEnd(): void;
}

export function Wizard({ wheel, steps, save, onEnd }: Props) {
  const [index, setIndex] = useState(0);
  const [found, setFound] = useState<Found>();
  // A rig's own word on it comes a moment after each change.
  const mapping = useRef(wheel.value.mapping);
  const next = useRef<HTMLButtonElement>(null);
  const step = steps[index];
  const advance = (taken?: Found) => {
    if (taken) {
      mapping.current = taken.mapping;
      save(taken.mapping);
    }
    setFound(undefined);
    const following = steps.findIndex((it, i) => i > index && (it !== 'range' || mapping.current.steer));
    if (following < 0) onEnd();
    else setIndex(following);
  };

  useLayoutEffect(() => {
    const calibration = new Calibration();
    const look = () => {
      const devices = JSON.stringify(wheel.value.devices);
      calibration.feed(devices);
      const now = find(step, calibration, mapping.current, devices);
      setFound((old) => (JSON.stringify(old) === JSON.stringify(now) ? old : now));
    };
    look();
    const stop = wheel.subscribe(look);
    return () => {
      stop();
      calibration.free();
    };
  }, [index]);
  useLayoutEffect(() => {
    if (found && isButton(step)) advance(found);
    else next.current?.focus();
  }, [found, index]);

  const words = text.wheel;
  const [title, task] =
    step === 'range'
      ? [words.range, words.tasks.range]
      : 'lever' in step
        ? [words.levers[step.lever], words.tasks[LEVERS[step.lever].isCentered ? (step.lever as 'steer') : 'pedal']]
        : [buttonTitle(step.button), /^(gear_|reverse)/.test(step.button) ? words.tasks.gate : words.tasks.button];
  return (
    <div class="rig-wizard">
      {steps.length > 1 && <small>{fill(words.step, { number: index + 1, count: steps.length })}</small>}
      <h2>{title}</h2>
      <p>{task}</p>
      <p class={found ? 'rig-found is-found' : 'rig-found'} role="status">
        {found && <Icon name="check" />}
        {found?.words ?? words.waiting}
      </p>
      <footer>
        <button type="button" ref={next} class={found && 'primary'} onClick={() => advance(found)}>
          {found ? words.take : words.skip}
        </button>
        {found && steps.length > 1 && (
          <button type="button" onClick={() => advance()}>
            {words.skip}
          </button>
        )}
        <button type="button" onClick={onEnd}>
          {words.close}
        </button>
      </footer>
      <Devices wheel={wheel} />
    </div>
  );
}

function isButton(step: Step): step is { button: string } {
  return step !== 'range' && 'button' in step;
}

function find(step: Step, calibration: Calibration, mapping: Mapping, devices: string): Found | undefined {
  const named = (control: Button | Travel) => `${shortName(control.device)} · ${placeOf(control)}`;
  if (step === 'range') {
    const measured = rotation_range(JSON.stringify(mapping.steer), devices, Math.PI / 2);
    if (measured === undefined) return;
    const range = RANGE_GRAIN * Math.round(measured / RANGE_GRAIN);
    const words = fill(text.wheel.lock_to_lock, { angle: Math.round((range * 180) / Math.PI) });
    return { mapping: { ...mapping, range }, words };
  }
  if (isButton(step)) {
    const button: Button | null = JSON.parse(calibration.button());
    // A lever that leaves its last gate is not yet in the next.
    const device = (JSON.parse(devices) as Wheel['value']['devices']).find(({ name }) => name === button?.device);
    if (!button || !device?.buttons[button.button]) return;
    return { mapping: withButton(mapping, step.button, button), words: named(button) };
  }
  const travel: Travel | null = JSON.parse(
    LEVERS[step.lever].isCentered ? calibration.centered() : calibration.pedal(),
  );
  return travel ? { mapping: withTravel(mapping, step.lever, travel), words: named(travel) } : undefined;
}
