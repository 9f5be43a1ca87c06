// What is drawn over a recording as it plays.

import type { App } from '../app';
import type { ReplayFrame } from '../generated/types/ReplayFrame';
import type { Device } from '../input/device';
import type { Settings } from '../settings';
import { text } from '../text';
import { Timeline } from './timeline';

/** A crash is explained from this long before it until this long after, s. */
const NEAR = 4;

interface Props {
  app: App;
  replay: ReplayFrame;
  units: Settings['units'];
  device: Device;
}

export function Recording({ app, replay, units, device }: Props) {
  const { playback, trace, crashes, notice } = replay;
  const away = ({ at }: { at: number }) => Math.abs(at - playback.position);
  const [crash] = crashes.filter((it) => away(it) < NEAR).sort((a, b) => away(a) - away(b));
  return (
    <dialog open class="debrief" aria-label={text.page.timeline.recording}>
      <article hidden={!crash && !notice} aria-live="polite">
        <small>{crash ? text.page.debrief.label : text.page.timeline.recording}</small>
        {crash && <h2>{crash.title}</h2>}
        <p class="cause">{crash ? crash.sentences.join(' ') : notice}</p>
      </article>
      <footer>
        <Timeline
          player={app.player}
          playback={playback}
          trace={trace}
          crashes={crashes.map(({ at }) => at)}
          units={units}
          device={device}
        />
      </footer>
    </dialog>
  );
}
