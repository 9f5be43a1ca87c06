// The first keys that someone on foot needs.

import { Keys } from '../hud/keys';
import type { Device } from '../input/device';
import { text } from '../text';

export function WalkingBasics({ device }: { device: Device }) {
  const words = text.traffic.basics;
  return (
    <dl class="basics">
      {(Object.keys(words) as (keyof typeof words)[]).flatMap((control) => [
        <dt key={control}>
          <Keys control={control === 'run' ? 'lean_forward' : control} device={device} />
        </dt>,
        <dd key={`${control} does`}>{words[control]}</dd>,
      ])}
    </dl>
  );
}
