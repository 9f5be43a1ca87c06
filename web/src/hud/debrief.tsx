// Why the crash happened. It is not modal, so that the slow replay behind it can be dragged around.

import { useLayoutEffect, useRef } from 'preact/hooks';
import type { App } from '../app';
import type { DebriefFrame } from '../generated/types/DebriefFrame';
import type { Device } from '../input/device';
import type { Settings } from '../settings';
import { text } from '../text';
import { Legend } from './balance';
import { focusView } from './dialog';
import { Icon } from './icons';
import { Caps } from './keys';
import { Timeline } from './timeline';

interface Props {
  app: App;
  debrief: DebriefFrame;
  units: Settings['units'];
  device: Device;
}

export function Debrief({ app, debrief, units, device }: Props) {
  const { title, sentences, remarks, is_working, safer_speed } = debrief.findings;
  const words = text.page.debrief;
  const onward = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    onward.current?.focus();
    return focusView;
  }, []);
  const accept = {
    keyboard: text.page.keys.Enter,
    pad: text.page.pad.buttons[0],
    vr: text.vr.controls.a,
    touch: undefined,
  }[device];

  return (
    <dialog open class="debrief" aria-label={words.label} aria-describedby="findings">
      <article id="findings">
        <small>{words.label}</small>
        <h2>{title}</h2>
        <p class="cause">{sentences[0]}</p>
        <div class="advice" role="status" hidden={!is_working && sentences.length < 2}>
          <Icon name={is_working ? 'restart' : 'bulb'} />
          <p>{is_working ? words.working : sentences.slice(1).join(' ')}</p>
        </div>
        {remarks.length > 0 && (
          <ul>
            {remarks.map((remark) => (
              <li key={remark}>{remark}</li>
            ))}
          </ul>
        )}
      </article>
      <p class="arrows">
        <Legend />
      </p>
      <footer>
        <Timeline
          player={app.player}
          playback={debrief.playback}
          trace={debrief.trace}
          crashes={[debrief.crash_at]}
          saferSpeed={safer_speed}
          units={units}
          device={device}
        />
        <button ref={onward} type="button" class="primary" onClick={() => app.send({ type: 'continue' })}>
          {words[debrief.next]}
          {accept && <Caps names={[accept]} />}
        </button>
      </footer>
    </dialog>
  );
}
