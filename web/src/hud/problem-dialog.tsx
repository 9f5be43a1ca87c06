import type { App } from '../app';
import type { Problem, Trouble } from '../problem';
import { pickFiles } from '../ride/dropped';
import { text } from '../text';
import { withCode } from './code';
import { Dialog } from './dialog';
import { Icon } from './icons';

/** These lie with what was opened; the page itself still works. */
const OF_INPUT: Trouble[] = ['refused', 'missing', 'load'];

export function ProblemDialog({ app, problem, riding }: { app: App; problem: Problem; riding: boolean }) {
  const { trouble, place, detail, excerpt, needs } = problem;
  const { title, remedy }: { title: string; remedy?: string } = text.page.problems[trouble];
  const ofInput = OF_INPUT.includes(trouble);
  const choose = { label: text.page.remedies.choose, act: () => pickFiles((files) => app.drop(files)) };
  const ride = riding
    ? { label: text.page.remedies.back, act: () => app.dismiss() }
    : { label: text.page.remedies.default, act: () => app.open({ setup: {}, files: [] }) };
  const reload = { label: text.page.remedies.reload, act: () => location.reload() };
  const ways = needs ? [choose, ride] : ofInput ? [ride, choose] : trouble === 'save' ? [ride, reload] : [reload];

  return (
    <Dialog class="problem" label={title} onDismiss={() => app.dismiss()} alert>
      <h1>
        <Icon name={needs ? 'file' : 'caution'} />
        {title}
      </h1>
      {place && <p class="place">{place}</p>}
      {needs && <pre>{needs}</pre>}
      {excerpt && <pre>{excerpt}</pre>}
      {trouble === 'refused' ? <p class="cause">{withCode(detail ?? '')}</p> : <p>{remedy}</p>}
      {trouble !== 'refused' && detail && <small>{detail}</small>}
      <footer>
        {ways.map(({ label, act }, index) => (
          <button key={label} type="button" class={index === 0 ? 'primary' : undefined} onClick={act}>
            {label}
          </button>
        ))}
      </footer>
    </Dialog>
  );
}
