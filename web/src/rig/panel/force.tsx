// Force feedback: which way it pushes, how hard, and whether the wheel can keep up.

import { useState } from 'preact/hooks';
import { Icon } from '../../hud/icons';
import { useStore } from '../../store';
import { fill, text } from '../../text';
import type { RigWindow } from '../window';
import type { SectionProps } from '.';
import { Meter, percent } from './meter';

/** With more of the time clipped than this, the feel of the limit is lost. */
const TOO_CLIPPED = 0.05;

export function ForceSection({ rig }: SectionProps) {
  const force = useStore(rig.line.status)?.force;
  const isTuning = useStore(rig.isTuning);
  const words = text.rig.force;
  if (!force) return <p class="rig-help">{words.none}</p>;
  const isKnown = force.direction === 'normal' || force.direction === 'inverted';
  return (
    <div class="rig-rows">
      <b>{words.wheel}</b>
      <p>{force.device ?? words.no_wheel}</p>
      <b>{words.direction}</b>
      <div>
        <Icon name={isKnown ? 'check' : 'caution'} />
        <p role="status">{words.directions[force.direction]}</p>
        <button
          type="button"
          disabled={!force.device || force.direction === 'checking'}
          onClick={() => rig.line.ask({ type: 'check_direction' })}
        >
          {words.check}
        </button>
      </div>
      <Tuning rig={rig} />
      <b>{words.meter}</b>
      <div>
        <p>{words.meter_help}</p>
        <button type="button" aria-pressed={isTuning} onClick={() => rig.isTuning.set(!isTuning)}>
          {isTuning ? words.hide : words.show}
        </button>
      </div>
    </div>
  );
}

/** Over the ride, since there is no force in a pause. */
export function ForceMeter({ rig }: { rig: RigWindow }) {
  return (
    <aside class="rig-rows rig-tuning" aria-label={text.rig.sections.force}>
      <Tuning rig={rig} />
    </aside>
  );
}

function Tuning({ rig: { line } }: { rig: RigWindow }) {
  const force = useStore(line.status)?.force;
  // While the slider is held, the rig's last word would pull it back.
  const [held, setHeld] = useState<number>();
  if (!force) return null;
  const words = text.rig.force;
  const gain = held ?? force.gain;
  const isClipped = force.clipping > TOO_CLIPPED;
  return (
    <>
      <b>{words.gain}</b>
      <div>
        <input
          type="range"
          max={200}
          step={5}
          aria-label={words.gain}
          value={Math.round(100 * gain)}
          onInput={(event) => setHeld(event.currentTarget.valueAsNumber / 100)}
          onChange={(event) => line.ask({ type: 'gain', gain: event.currentTarget.valueAsNumber / 100 })}
          onBlur={() => setHeld(undefined)}
        />
        <output>{percent(gain)}</output>
      </div>
      <b>{words.torque}</b>
      <div>
        <Meter label={words.torque} value={force.level} isCentered />
        <output>{fill(words.newton_meters, { torque: Math.abs(force.torque).toFixed(1) })}</output>
      </div>
      <b>{isClipped ? words.too_clipped : words.clipping}</b>
      <div>
        <Meter label={words.clipping} value={force.clipping} isAlarming={isClipped} />
        <output>{percent(force.clipping)}</output>
      </div>
    </>
  );
}
