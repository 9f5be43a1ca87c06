import type { Device } from '../input/device';
import { text } from '../text';
import { Keys } from './keys';
import '../style/rigging.css';

const MARKS = ['joint', 'shape', 'wheel', 'mass'] as const;

/** What the marks of the overlay mean. */
export function RiggingLegend({ device }: { device: Device }) {
  return (
    <ul class="rigging-legend" aria-label={text.page.settings.rigging}>
      {MARKS.map((mark) => (
        <li key={mark} data-mark={mark}>
          {text.rigging.legend[mark]}
        </li>
      ))}
      {device === 'keyboard' && (
        <li>
          <Keys control="rigging" device={device} /> {text.rigging.hide}
        </li>
      )}
    </ul>
  );
}
