// Live plots of any channel. This part of the page is fetched when the panel is first opened.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { App } from '../app';
import type { Host } from '../host/host';
import { Icon } from '../hud/icons';
import { LiveMotion } from '../motion/live';
import { useOne, useStore } from '../store';
import { fill, text } from '../text';
import type { PanelProps } from '.';
import { Chart, COLORS } from './chart';
import { layout, MOST_CHANNELS, MOST_PLOTS, type PlotChoice, type Section, SPANS } from './layout';
import { Picker } from './picker';
import { fittingName } from './setup';
import { Trace } from './trace';
import { reading, type Shown, shown } from './units';

/** The least time between redraws, ms. */
const PERIOD = 45;

interface Question {
  title: string;
  answer(name: string): void;
  opener: Element | null;
}

export function Plots({ app, host, sections }: PanelProps & { sections: Section[] }) {
  const props = { app, host, trace: useTrace(host) };
  return (
    <>
      {sections.includes('plots') && <Chosen {...props} />}
      {sections.includes('motion') && <LiveMotion {...props} />}
    </>
  );
}

function Chosen({ app, host, trace }: PanelProps & { trace: Trace }) {
  const { plots, span } = useStore(layout);
  const units = useOne(app.settings, (settings) => settings.units);
  const isPicking = useOne(app.state, (state) => state.picking);
  const [question, setQuestion] = useState<Question>();
  useLayoutEffect(() => () => app.state.update({ picking: false }), []);
  useLayoutEffect(() => {
    if (isPicking) return;
    if (question?.opener instanceof HTMLElement) question.opener.focus();
    setQuestion(undefined);
  }, [isPicking]);

  const words = text.panel.plots;
  const channels = host.scene.channels.map((channel) => shown(channel, units));
  const ask = (title: string, answer: Question['answer']) => {
    setQuestion({ title, answer, opener: document.activeElement });
    app.state.update({ picking: true });
  };
  const replace = (index: number, plot: PlotChoice) =>
    layout.choose({ plots: plots.toSpliced(index, 1, plot).filter(({ y }) => y.length > 0) });
  const add = (name: string) => layout.choose({ plots: [...plots, { x: 'time', y: [name] }] });
  return (
    <section class="plots" aria-label={text.panel.tabs.plots}>
      {plots.map((plot, index) => (
        <Plot key={index} {...{ app, trace, plot, span, channels, ask }} onChange={(next) => replace(index, next)} />
      ))}
      <footer>
        <button
          type="button"
          class="outlined"
          disabled={plots.length >= MOST_PLOTS}
          onClick={() => ask(text.panel.picker.y, add)}
        >
          <Icon name="plus" />
          {words.add}
        </button>
        <fieldset class="segments" aria-label={words.span}>
          {SPANS.map((count) => (
            <button
              key={count}
              type="button"
              aria-pressed={count === span}
              onClick={() => layout.choose({ span: count })}
            >
              {fill(words.seconds, { count })}
            </button>
          ))}
        </fieldset>
        <button type="button" onClick={() => trace.clear()}>
          {words.clear}
        </button>
      </footer>
      {isPicking && question && (
        <Picker
          title={question.title}
          channels={channels}
          onCancel={() => app.dismiss()}
          onPick={(name) => {
            question.answer(name);
            app.dismiss();
          }}
        />
      )}
    </section>
  );
}

/** It fills for as long as the component lasts, and marks each switch of a part. */
function useTrace(host: Host): Trace {
  const trace = useMemo(() => new Trace(), [host]);
  useLayoutEffect(() => {
    const names = () => host.scene.channels.map(({ name }) => name);
    let { fittings } = host.scene;
    let last = host.latest().frame.time;
    host.sample((rows) => {
      const before = fittings;
      ({ fittings } = host.scene);
      const changed = fittings.filter((it) =>
        before.some(({ part, chosen }) => part === it.part && chosen !== it.chosen),
      );
      if (changed.length > 0) trace.mark({ time: last, label: changed.map(fittingName).join(', ') });
      trace.add(names(), rows);
      last = rows[rows.length - host.scene.channels.length];
    });
    return () => host.sample();
  }, [host]);
  return trace;
}

interface PlotProps {
  app: App;
  trace: Trace;
  plot: PlotChoice;
  span: number;
  channels: Shown[];
  ask(title: string, answer: Question['answer']): void;
  onChange(plot: PlotChoice): void;
}

function Plot({ app, trace, plot, span, channels, ask, onChange }: PlotProps) {
  const words = text.panel.plots;
  const find = (name: string) =>
    channels.find((it) => it.name === name) ?? { name, unit: '', meaning: words.missing, factor: 1 };
  const [x, y] = [find(plot.x), plot.y.map(find)];
  const canvas = useRef<HTMLDivElement>(null);
  const [values, setValues] = useState<string[]>([]);

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const chart = new Chart(canvas.current, x, y);
    let drawn = '';
    const draw = () => {
      const now = app.latest()?.time ?? 0;
      const state = `${now} ${trace.version}`;
      if (state !== drawn && !document.hidden) setValues(chart.show(trace, now, span).map(reading));
      drawn = state;
    };
    // Without a GPU, painting competes with the view.
    const timer = setInterval(draw, PERIOD * (app.view?.stage.tier === 'low' ? 3 : 1));
    draw();
    return () => {
      clearInterval(timer);
      chart.destroy();
    };
  }, [trace, span, JSON.stringify([x, y])]);

  const names = { names: plot.y.join(', '), x: x.name };
  const addChannel = (name: string) => onChange({ ...plot, y: [...new Set([...plot.y, name])] });
  return (
    <figure class="plot">
      <figcaption>
        {y.map(({ name, unit, meaning }, index) => (
          <button
            key={name}
            type="button"
            class="series"
            style={{ '--tone': COLORS[index] }}
            title={meaning}
            aria-label={fill(words.remove_channel, { name })}
            onClick={() => onChange({ ...plot, y: plot.y.filter((it) => it !== name) })}
          >
            <span>{name}</span>
            <b>{values[index + 1]}</b>
            <i>{unit}</i>
            <Icon name="cross" />
          </button>
        ))}
      </figcaption>
      <div ref={canvas} class="chart" role="img" aria-label={fill(words.picture, names)} />
      <footer>
        <button type="button" disabled={y.length >= MOST_CHANNELS} onClick={() => ask(text.panel.picker.y, addChannel)}>
          <Icon name="plus" />
          {words.add_channel}
        </button>
        {x.name !== 'time' && trace.marks.some(({ time }) => time > (app.latest()?.time ?? 0) - span) && (
          <small>{words.before}</small>
        )}
        <button
          type="button"
          class="across"
          title={x.meaning}
          aria-label={fill(words.change_x, { name: x.name })}
          onClick={() => ask(text.panel.picker.x, (name) => onChange({ ...plot, x: name }))}
        >
          <span>{x.name}</span>
          <i>{x.unit}</i>
          <Icon name="right" />
        </button>
      </footer>
    </figure>
  );
}
