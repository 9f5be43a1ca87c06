import type { RewindFrame } from '../generated/types/RewindFrame';
import { fill, text } from '../text';
import { Icon } from './icons';

const ICONS = { crashed: 'danger', rewinding: 'rewind', ready: 'play' } as const;

export function Rewind({ rewind }: { rewind: RewindFrame }) {
  const { phase, seconds, progress } = rewind;
  const title = phase === 'rewinding' ? text.page.rewind.rewinding : rewind.text;
  return (
    <div class={`rewind ${phase}`}>
      <div class="wash" />
      <div class="banner">
        <Icon name={ICONS[phase]} />
        <div role="alert">
          <strong>{title}</strong>
          {phase === 'rewinding' && <span>{rewind.text}</span>}
        </div>
        {phase === 'rewinding' && <time>{fill(text.page.rewind.seconds, { seconds: seconds.toFixed(1) })}</time>}
        {phase !== 'crashed' && <i style={{ scale: `${phase === 'rewinding' ? 1 - progress : progress} 1` }} />}
      </div>
    </div>
  );
}
