// Every device that is plugged in, with its raw axes and the buttons that are down.

import type { Wheel } from '../../input/wheel';
import { useStore } from '../../store';
import { placeOf, shortName } from './controls';

export function Devices({ wheel }: { wheel: Wheel }) {
  return (
    <ul class="rig-devices">
      {useStore(wheel).devices.map(({ name, axes, buttons }) => (
        <li key={name}>
          <b>{shortName(name)}</b>
          {axes.map((value, axis) => (
            <span key={axis} class="rig-axis" title={placeOf({ axis })}>
              <i style={{ height: `${50 + 50 * Math.max(-1, Math.min(1, value))}%` }} />
            </span>
          ))}
          {buttons.map((isDown, button) => isDown && <kbd key={button}>{button}</kbd>)}
        </li>
      ))}
    </ul>
  );
}
