// The motion preview in the engineer's panel, as the drive goes on.

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { App } from '../app';
import { motion_channels } from '../generated/wasm/skidpad';
import type { Host } from '../host/host';
import type { Samples } from '../panel/chart';
import type { Trace } from '../panel/trace';
import { simulator } from '../progress/simulator';
import { text } from '../text';
import { CuePlot, Legend } from './cues';
import { Knobs } from './knobs';
import { BARE_RIG, useTuning } from './tuning';

/** What is shown, and how much earlier the filters start so that they have settled by then, s. */
const [SPAN, LEAD] = [15, 15];
/** Between redraws, ms. */
const PERIOD = 200;
const GROUPS = { forces: ['ax', 'ay', 'az'], rates: ['gx', 'gy', 'gz'] } as const;

interface Props {
  app: App;
  host: Host;
  trace: Trace;
}

export function LiveMotion(props: Props) {
  const [isReady, setReady] = useState(false);
  useLayoutEffect(() => void simulator().then(() => setReady(true)), []);
  return isReady ? <Preview {...props} /> : null;
}

function rowsOf(trace: Trace, now: number): Float64Array {
  const columns = ['time', ...motion_channels()].map((name) => trace.between(name, now - SPAN - LEAD, now) ?? []);
  const at = (index: number) => columns[index % columns.length][Math.floor(index / columns.length)];
  return Float64Array.from({ length: columns.length * columns[0].length }, (_, index) => at(index));
}

function Preview({ app, host, trace }: Props) {
  const toml = host.rig?.toml;
  const tuning = useTuning(useMemo(() => ({ ...BARE_RIG, bytes: new TextEncoder().encode(toml) }), [toml]));
  const [view, setView] = useState<keyof typeof GROUPS | 'tune'>('forces');
  const [drawn, setDrawn] = useState<{ samples: Samples; until: number }>();
  useLayoutEffect(() => {
    let version = -1;
    const draw = () => {
      if (version === trace.version || document.hidden) return;
      version = trace.version;
      const until = app.latest()?.time ?? 0;
      setDrawn({ samples: tuning.preview(rowsOf(trace, until)), until });
    };
    const timer = setInterval(draw, PERIOD);
    draw();
    return () => clearInterval(timer);
  }, [tuning, trace]);

  const words = text.motion;
  return (
    <section class="plots motion-live" aria-label={words.title}>
      <footer>
        <fieldset class="segments" aria-label={words.title}>
          {(['forces', 'rates', 'tune'] as const).map((name) => (
            <button key={name} type="button" aria-pressed={name === view} onClick={() => setView(name)}>
              {words.views[name]}
            </button>
          ))}
        </fieldset>
        <a href="#motion">{words.on_recording}</a>
      </footer>
      {view === 'tune' ? <Knobs tuning={tuning} /> : <Legend />}
      {drawn &&
        [...(view === 'tune' ? [] : GROUPS[view]), 'travel' as const].map((cue) => (
          <CuePlot key={cue} cue={cue} span={SPAN} {...drawn} />
        ))}
    </section>
  );
}
