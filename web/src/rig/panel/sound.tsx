// Which speakers there are, and a sound from each to check its wiring by.

import { text } from '../../text';
import type { SectionProps } from '.';

/** In the order of their channels. */
const SPEAKERS = ['left', 'right', 'center', 'subwoofer', 'surround_left', 'surround_right'] as const;
/** Of the test's tone, s. */
const LENGTH = 0.7;

export function SoundSection({ app, rig }: SectionProps) {
  const words = text.rig.sound;
  const speakers = SPEAKERS.slice(0, rig.display.speakers === '5.1' ? 6 : 2);
  const { destination } = app.sound;
  const isMixedDown = destination && destination.channelCount < speakers.length;
  const play = (channel: number) => {
    const context = app.sound.destination?.context;
    if (!context) return;
    const [start, frequency] = [context.currentTime, SPEAKERS[channel] === 'subwoofer' ? 60 : 440];
    const [tone, gain] = [new OscillatorNode(context, { frequency, type: 'triangle' }), new GainNode(context)];
    const merger = new ChannelMergerNode(context, { numberOfInputs: speakers.length });
    gain.gain.setValueCurveAtTime([0, 0.2, 0.2, 0.1, 0.05, 0], start, LENGTH);
    tone.connect(gain).connect(merger, 0, channel).connect(context.destination);
    tone.start(start);
    tone.stop(start + LENGTH);
  };
  return (
    <>
      <p class="rig-help">
        {app.settings.value.muted ? words.muted : speakers.length > 2 ? words.surround : words.stereo}
      </p>
      {isMixedDown && <p class="rig-note">{words.mixed_down}</p>}
      <div class="rig-speakers">
        {speakers.map((name, channel) => (
          <button key={name} type="button" style={{ gridArea: name }} onClick={() => play(channel)}>
            {words.speakers[name]}
          </button>
        ))}
      </div>
    </>
  );
}
