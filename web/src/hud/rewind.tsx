import type { RewindFrame } from '../generated/types/RewindFrame';
import { fill, text } from '../text';
import { Icon } from './icons';

const ICONS = { crashed: 'danger', rewinding: 'rewind', ready: 'play' } as const;

export function Rewind({ rewind }: { rewind: RewindFrame }) {
  const { cause, phase, seconds, progress } = rewind;
  return (
    <div class={`rewind ${phase}`}>
      <div class="wash" />
      <div class="banner">
        <Icon name={ICONS[phase]} />
        <div role="alert">
          <strong>{rewind.text}</strong>
          {phase === 'rewinding' && !cause && <span>{text.page.rewind.held}</span>}
        </div>
        {phase === 'rewinding' && <time>{fill(text.page.rewind.seconds, { seconds: seconds.toFixed(1) })}</time>}
        {phase !== 'crashed' && <i style={{ scale: `${phase === 'rewinding' ? 1 - progress : progress} 1` }} />}
      </div>
    </div>
  );
}
