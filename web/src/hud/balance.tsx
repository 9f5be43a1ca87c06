// The tip gauge: the support polygon from above, and the dot where weight and momentum meet the ground.

import type { BalanceFrame } from '../generated/types/BalanceFrame';
import { text } from '../text';
import { Icon, LEVEL_ICONS } from './icons';

/** In the gauge's own units, of which the dial's radius is 50: the farthest corner, and as far as the dot goes. */
const CORNER = 35;
const RIM = 43;

export function Balance({ balance, forces }: { balance: BalanceFrame; forces: boolean }) {
  const { plan_support, plan_point, level } = balance;
  const scale = CORNER / Math.max(0.1, ...plan_support.map(([x, y]) => Math.hypot(x, y)));
  const place = ([forward, left]: [number, number]) => {
    const within = Math.min(scale, RIM / Math.hypot(forward, left));
    return [Math.round(-left * within), Math.round(-forward * within)];
  };
  const corners = plan_support.map(place);
  const dot = plan_point && place(plan_point);

  return (
    <section class={`balance ${level}`} aria-label={text.page.balance.label}>
      <svg class="dial" viewBox="-50 -50 100 100" aria-hidden="true">
        <circle class="face" r="48" />
        <path class="ahead" d="M-4-37l4-4 4 4" />
        <polygon points={corners.join(' ')} />
        {corners.map(([x, y], index) => (
          <rect key={index} x={x - 4.5} y={y - 7.5} width="9" height="15" rx="3" />
        ))}
        {dot && <path class="trail" d={`M0 0L${dot}`} />}
        {dot && <circle class="dot" cx={dot[0]} cy={dot[1]} r="6.5" />}
      </svg>
      <div class="words">
        <b>
          <Icon name={LEVEL_ICONS[level]} />
          {dot ? text.page.balance.levels[level] : text.page.balance.airborne}
        </b>
        <span>{text.page.balance.advice}</span>
        {forces && <Legend />}
      </div>
    </section>
  );
}

/** The two kinds of force arrow differ in direction as well as in color. */
export function Legend() {
  return (
    <span class="legend">
      <Icon name="up" />
      {text.page.balance.ground}
      <Icon name="down" />
      {text.page.balance.weight}
    </span>
  );
}
