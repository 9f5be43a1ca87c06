// Opens the panel for a script that has something to show in it, and says when the script has ended.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../app';
import { Icon } from '../hud/icons';
import { layout } from '../panel/layout';
import { useOne, useStore } from '../store';
import { text } from '../text';
import type { Script } from './script';

export function ScriptWatcher({ app, script }: { app: App; script: Script }) {
  const hasControls = useOne(script.panel, ({ controls }) => controls.length > 0);
  const plotCount = useOne(script.panel, ({ plots }) => plots.length);
  useLayoutEffect(() => {
    if (!hasControls && plotCount === 0) return;
    // Not chosen by the person, so not remembered.
    layout.update(plotCount > 0 ? { sections: ['plots'], plots: script.panel.value.plots } : { sections: [] });
    app.state.update({ panel: true });
  }, [script, hasControls, plotCount]);

  const ending = useStore(script.ending);
  const [isRead, setRead] = useState(false);
  if (!ending || isRead) return null;
  const { title, remedy } = text.script.endings[ending.reason];
  return (
    <section class={`script-end ${ending.reason}`} role="alert">
      <header>
        <h2>{title}</h2>
        <button type="button" aria-label={text.script.dismiss} onClick={() => setRead(true)}>
          <Icon name="cross" />
        </button>
      </header>
      <p>{remedy}</p>
      {ending.detail && <pre ref={(pre) => pre?.scrollTo(0, pre.scrollHeight)}>{ending.detail}</pre>}
    </section>
  );
}
