import type { Frame } from '../generated/types/Frame';
import type { Message } from '../generated/types/Message';
import type { Device } from '../input/device';
import type { Settings } from '../settings';
import { text } from '../text';
import { Compass, headingWords } from './compass';
import { distanceIn, speedIn } from './format';
import { Icon, LEVEL_ICONS } from './icons';
import { WithKeys } from './keys';

/** How long the newest message stays outside a lesson, and how long the one before it stays, s. */
const NEWEST_STAYS = 25;
const OLDER_STAYS = 5;
const TONE_ICONS = { info: 'chat', warning: 'caution', success: 'check' } as const;
const GEARS = ['reverse', 'neutral', 'drive'] as const;

interface Props {
  frame: Frame;
  hasFourWheelDrive: boolean;
  units: Settings['units'];
  device: Device;
}

export function Phone({ frame, hasFourWheelDrive, units, device }: Props) {
  const { speed, level, limit, heading, target } = frame.phone;
  const { gear, four_wheel_drive } = frame.vehicles[0];
  return (
    <section class="phone" aria-label={text.page.phone.label}>
      <div class="display">
        <header>
          <span class={gear < 0 ? 'chip on' : 'chip'} title={text.page.phone.gear}>
            {text.page.phone.gears[GEARS[Math.sign(gear) + 1]]}
          </span>
          {hasFourWheelDrive && (
            <span class={four_wheel_drive ? 'chip on' : 'chip'}>
              {four_wheel_drive ? text.page.phone.four_wheel_drive : text.page.phone.two_wheel_drive}
            </span>
          )}
          <svg class="status" viewBox="0 0 44 12" aria-hidden="true">
            <path d="M1.5 10.5V9M5.5 10.5V7M9.5 10.5v-6" stroke-width="2.4" stroke-linecap="round" />
            <path d="M13.5 10.5v-9" stroke-width="2.4" stroke-linecap="round" opacity=".25" />
            <rect x="21" y="1.5" width="19" height="9.5" rx="2.5" fill="none" />
            <path d="M23 6.25h11M42 6.25h1" stroke-width="5.5" />
          </svg>
        </header>
        <Messages frame={frame} device={device} />
        <div class="instruments">
          <Compass heading={heading} target={target} />
          <div class={`speed ${level}`}>
            <strong>{speedIn(units, speed)}</strong>
            <span class="unit">{text.page.phone.speed[units]}</span>
            <span class="level">
              <Icon name={LEVEL_ICONS[level]} />
              {text.page.phone.levels[level][limit]}
            </span>
          </div>
        </div>
        <p class="target">
          <span>{target ? target.label : headingWords(heading)}</span>
          {target && <b>{distanceIn(units, target.distance)}</b>}
        </p>
      </div>
    </section>
  );
}

export function Messages({ frame, device }: Pick<Props, 'frame' | 'device'>) {
  return (
    <div class="messages" role="log" aria-label={text.page.phone.messages}>
      {shownMessages(frame).map((message) => (
        <p key={message.id} class={`message ${message.tone}`}>
          <b>
            <Icon name={TONE_ICONS[message.tone]} />
            {message.from}
          </b>
          <WithKeys sentence={message.text} device={device} />
        </p>
      ))}
    </div>
  );
}

function shownMessages({ phone, lesson }: Frame): Message[] {
  const newest = phone.messages.at(-1);
  return phone.messages
    .slice(-2)
    .filter((message) => (message === newest ? lesson || message.age < NEWEST_STAYS : message.age < OLDER_STAYS));
}
