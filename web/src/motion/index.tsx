// The screen on which a platform's filter is tuned against a recording.

import { useMemo, useState } from 'preact/hooks';
import { MotionTuning, motion_channels, motion_rows } from '../generated/wasm/skidpad';
import { Icon } from '../hud/icons';
import { WhenReady } from '../instructor/ready';
import { useDrops } from '../instructor/use-drops';
import { isRecording } from '../replay/open';
import { pickFiles, readFiles } from '../ride/dropped';
import type { ScreenProps } from '../screens';
import { fill, text } from '../text';
import { CUES, CuePlot, Legend } from './cues';
import { Knobs } from './knobs';
import { BARE_RIG, messageOf, type Tuning, useTuning } from './tuning';
import '../instructor/screen.css';

/** What can be shown at once, and how much earlier the filters start so that they have settled by then, s. */
const SPANS = [10, 30, 120];
const LEAD = 60;

export function Screen({ close }: ScreenProps) {
  return (
    <WhenReady>
      <Tuner close={close} />
    </WhenReady>
  );
}

function Tuner({ close }: { close(): void }) {
  const [rig, setRig] = useState(BARE_RIG);
  const [recording, setRecording] = useState<{ name: string; rows: Float64Array }>();
  const [refusal, setRefusal] = useState('');
  const tuning = useTuning(rig);
  const open = async (files: File[]) => {
    try {
      for (const file of await readFiles(files)) {
        if (isRecording(file)) {
          setRecording({ name: file.name, rows: motion_rows(file.name, file.bytes) });
        } else {
          new MotionTuning(file.name, file.bytes, []).free();
          setRig(file);
        }
      }
      setRefusal('');
    } catch (thrown) {
      setRefusal(messageOf(thrown));
    }
  };
  const isHovering = useDrops(open);
  const words = text.motion;
  return (
    <main class={isHovering ? 'screen motion hovering' : 'screen motion'}>
      <header class="screen-bar">
        <button type="button" onClick={close}>
          <Icon name="left" />
          {text.instructor.back}
        </button>
        <h1>{words.title}</h1>
        <span>{[recording?.name, rig !== BARE_RIG && rig.name].filter(Boolean).join(' · ')}</span>
        <button type="button" class="primary" onClick={() => pickFiles(open)}>
          <Icon name="file" />
          {words.open}
        </button>
      </header>
      {refusal && <p role="alert">{refusal}</p>}
      <div class="motion-sheet">
        <Knobs tuning={tuning} />
        {recording ? (
          <Plots key={recording} rows={recording.rows} tuning={tuning} />
        ) : (
          <section class="motion-empty">
            <Icon name="plot" />
            <h2>{words.empty}</h2>
            <p>{words.empty_hint}</p>
          </section>
        )}
      </div>
    </main>
  );
}

function Plots({ rows, tuning }: { rows: Float64Array; tuning: Tuning }) {
  const width = motion_channels().length + 1;
  const length = rows.at(-width) ?? 0;
  const [chosen, setSpan] = useState(SPANS[1]);
  const [asked, setFrom] = useState(0);
  const span = Math.min(chosen, length);
  const from = Math.min(asked, length - span);
  const samples = useMemo(() => {
    const before = (time: number) => {
      const index = rows.findIndex((value, at) => at % width === 0 && value > time);
      return index < 0 ? rows.length : index;
    };
    return tuning.preview(rows.subarray(before(from - LEAD), before(from + span)));
  }, [tuning, from, span]);
  const words = text.panel.plots;
  return (
    <section class="motion-plots">
      <header>
        <Legend />
        <input
          type="range"
          aria-label={text.motion.position}
          max={length - span}
          step="any"
          value={from}
          disabled={span >= length}
          onInput={({ currentTarget }) => setFrom(currentTarget.valueAsNumber)}
        />
        {SPANS.map((count) => (
          <button key={count} type="button" aria-pressed={count === chosen} onClick={() => setSpan(count)}>
            {fill(words.seconds, { count })}
          </button>
        ))}
      </header>
      {CUES.map((cue) => (
        <CuePlot key={cue} {...{ cue, samples, span }} until={from + span} />
      ))}
    </section>
  );
}
