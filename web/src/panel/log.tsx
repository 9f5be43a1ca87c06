// Chooses channels of any vehicle, and saves them for the whole ride so far as CSV.

import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../hud/icons';
import { SaveButton } from '../hud/save-button';
import { useOne, useStore } from '../store';
import { fill, text } from '../text';
import type { PanelProps } from '.';
import { LOG_RATES, layout } from './layout';
import { Picker } from './picker';
import { Row } from './setup';

export function Log({ app, host }: PanelProps) {
  const { log } = useStore(layout);
  const isPicking = useOne(app.state, (state) => state.picking);
  const [isAsking, setAsking] = useState(false);
  useLayoutEffect(() => setAsking(isAsking && Boolean(isPicking)), [isPicking]);
  const words = text.panel.log;
  const all = host.scene.channels.filter(({ name }) => name !== 'time').map((it) => ({ ...it, factor: 1 }));
  const channels = log.channels.filter((name) => all.some((it) => it.name === name));
  const change = (changed: Partial<typeof log>) => layout.choose({ log: { ...log, ...changed } });
  const ask = () => {
    setAsking(true);
    app.state.update({ picking: true });
  };
  return (
    <section class="setup" aria-label={text.panel.tabs.log}>
      <Row name={words.channels} kind="chips">
        <button type="button" aria-pressed={channels.length === 0} onClick={() => change({ channels: [] })}>
          {fill(words.all, { count: all.length })}
        </button>
        {channels.map((name) => (
          <button
            key={name}
            type="button"
            aria-label={fill(text.panel.plots.remove_channel, { name })}
            onClick={() => change({ channels: channels.filter((it) => it !== name) })}
          >
            <code>{name}</code> <Icon name="cross" />
          </button>
        ))}
        <button type="button" class="outlined" onClick={ask}>
          <Icon name="plus" /> {words.add}
        </button>
      </Row>
      <Row name={words.rate} kind="segments">
        {LOG_RATES.map((rate) => (
          <button key={rate} type="button" aria-pressed={rate === log.rate} onClick={() => change({ rate })}>
            {fill(words.hertz, { rate })}
          </button>
        ))}
      </Row>
      <Row name={words.values} kind="segments">
        {[false, true].map((average) => (
          <button
            key={String(average)}
            type="button"
            aria-pressed={average === log.average}
            onClick={() => change({ average })}
          >
            {average ? words.averaged : words.sampled}
          </button>
        ))}
      </Row>
      <SaveButton
        {...{ app, host }}
        label={words.save}
        want={(ride) => ({ type: 'csv', log: ride, choice: { channels, average: log.average }, rate: log.rate })}
      />
      {isPicking && isAsking && (
        <Picker
          title={words.pick}
          channels={all.filter(({ name }) => !channels.includes(name))}
          onCancel={() => app.dismiss()}
          onPick={(name) => {
            change({ channels: [...channels, name] });
            app.dismiss();
          }}
        />
      )}
    </section>
  );
}
