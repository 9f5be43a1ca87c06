// The menu's page for the headset, and what the HUD says of it.

import { useLayoutEffect } from 'preact/hooks';
import type { App } from '../app';
import type { Calibrator } from '../generated/types/Calibrator';
import { Dialog } from '../hud/dialog';
import { Icon } from '../hud/icons';
import { WithKeys } from '../hud/keys';
import { Switch } from '../hud/settings-page';
import { useStore } from '../store';
import { fill, text } from '../text';
import { vr } from '.';
import { enter } from './enter';
import { preferences, SWITCHES } from './preferences';
import './vr.css';

export function VrPage({ app }: { app: App }) {
  const { obstacle, refusal, isStarting, headset, calibration } = useStore(vr);
  const chosen = useStore(preferences);
  const words = text.vr;
  useLayoutEffect(() => void vr.look(), []);
  const status = obstacle
    ? words.obstacles[obstacle]
    : refusal
      ? fill(words.refused, { reason: refusal })
      : words.ready;
  return (
    <>
      <div class="vr-door">
        <p role="status">{headset ? words.worn : status}</p>
        {headset ? (
          <>
            <button type="button" onClick={() => headset.recenter()}>
              {words.recenter}
            </button>
            <button type="button" onClick={() => headset.leave()}>
              <Icon name="leave" /> {words.leave}
            </button>
          </>
        ) : (
          <button type="button" class="vr-enter" disabled={Boolean(obstacle) || isStarting} onClick={() => enter(app)}>
            <Icon name="headset" /> {words.enter}
          </button>
        )}
      </div>
      <Switch {...words.view} chosen={chosen.view} onPick={(view) => preferences.choose({ view })} />
      <Switch {...words.turning} chosen={chosen.turning} onPick={(turning) => preferences.choose({ turning })} />
      <div class="vr-steering">
        <Switch {...words.steering} chosen={chosen.steering} onPick={(steering) => preferences.choose({ steering })} />
        <button type="button" disabled={!headset || chosen.steering === 'stick'} onClick={() => headset?.calibrate()}>
          {words.calibration.open}
        </button>
      </div>
      <fieldset class="vr-comfort">
        <legend>{words.comfort.title}</legend>
        <div class="cards">
          {SWITCHES.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={chosen[name]}
              onClick={() => preferences.choose({ [name]: !chosen[name] })}
            >
              <b>
                <Icon name={chosen[name] ? 'check' : 'cross'} />
                {words.comfort[name].name}
              </b>
              <span>{words.comfort[name].does}</span>
            </button>
          ))}
        </div>
      </fieldset>
      {calibration && <Calibration {...calibration} />}
    </>
  );
}

function Calibration({ step, was_refused }: Calibrator) {
  const words = text.vr.calibration;
  const cancel = () => vr.update({ calibration: undefined });
  useLayoutEffect(() => cancel, []);
  if (step === 'done') return null;
  const steps = Object.keys(words.steps);
  return (
    <Dialog class="vr-calibration" label={words.title} onDismiss={cancel}>
      <small>{fill(words.step, { number: steps.indexOf(step) + 1, count: steps.length })}</small>
      <h2>{words.title}</h2>
      <p role="status">{words.steps[step]}</p>
      {was_refused && <p role="alert">{words.refusals[step]}</p>}
      <small>
        <WithKeys sentence={words.cancel} device="vr" />
      </small>
    </Dialog>
  );
}

/** Among the HUD's shortcuts, where there is a headset. */
export function VrShortcut({ app }: { app: App }) {
  const { obstacle, headset } = useStore(vr);
  useLayoutEffect(() => void vr.look(), []);
  if (obstacle || headset) return null;
  return (
    <button type="button" onClick={() => enter(app)}>
      <Icon name="headset" /> {text.vr.enter}
    </button>
  );
}

export function VrNotice() {
  return useStore(vr).isOutOfSight ? (
    <p class="vr-notice" role="alert">
      {text.vr.out_of_sight}
    </p>
  ) : null;
}
