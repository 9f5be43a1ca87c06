// Helmet, belt and passenger: the rider's own choice.

import type { App } from '../app';
import type { GearFrame } from '../generated/types/GearFrame';
import type { Device } from '../input/device';
import { gearOffered } from '../ride/gear';
import { text } from '../text';
import { Icon } from './icons';
import { Keys } from './keys';

interface Props {
  app: App;
  gear: GearFrame;
  /** Without one, no keys are shown. */
  device?: Device;
}

export function GearButtons({ app, gear, device }: Props) {
  const offered = gearOffered(gear, app.state.value.scene?.vehicles[0].abilities);
  if (offered.length === 0) return null;
  return (
    <fieldset class="gear" aria-label={text.page.gear.label}>
      {offered.map((item) => {
        const isOn = gear[item] === true;
        const isRisky = isOn === (item === 'passenger');
        const { name, on, off } = text.page.gear[item];
        return (
          <button
            key={item}
            type="button"
            class={isRisky ? 'risky' : undefined}
            aria-label={name}
            aria-pressed={isOn}
            onClick={() => app.act(item)}
          >
            <Icon name={item === 'passenger' && !isOn ? 'solo' : item} />
            <span>{isOn ? on : off}</span>
            {isRisky && <Icon name="caution" />}
            {device && <Keys control={item} device={device} />}
          </button>
        );
      })}
    </fieldset>
  );
}

/** For a new rider. It stops nothing: riding off closes it. */
export function GearUp(props: Props) {
  const words = text.page.gear;
  return (
    <section class="gear-up" aria-label={words.title}>
      <h2>{words.title}</h2>
      <p>{words.why}</p>
      <GearButtons {...props} />
    </section>
  );
}
