// Moves through the open dialog by arrow keys or a pad.

import type { MenuMove } from './bindings';

const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
const STOPS = ':is(button, a[href], input, select, summary):not(:disabled)';

const topDialog = () => [...document.querySelectorAll('dialog[open]')].at(-1);

/** As the browser's own Escape does. */
export function cancelDialog() {
  topDialog()?.dispatchEvent(new Event('cancel'));
}

export function moveFocus(move: Exclude<MenuMove, 'close'>) {
  const dialog = topDialog();
  const stops = [...(dialog?.querySelectorAll<HTMLElement>(STOPS) ?? [])].filter((stop) => stop.offsetParent);
  const from = stops.find((stop) => stop === document.activeElement);
  if (move === 'accept') return (from ?? dialog?.querySelector<HTMLElement>('.primary'))?.click();
  if (from instanceof HTMLInputElement && from.type === 'range' && DIRECTIONS[move][0] !== 0) {
    from.stepUp(DIRECTIONS[move][0]);
    from.dispatchEvent(new Event('input', { bubbles: true }));
    return;
  }
  const to = from ? nearest(from, stops, DIRECTIONS[move]) : stops[0];
  to?.focus();
}

/** The nearest stop that way, preferring one in the same row or column. */
function nearest(from: HTMLElement, stops: HTMLElement[], [x, y]: readonly [number, number]): HTMLElement | undefined {
  const here = from.getBoundingClientRect();
  let best: { stop: HTMLElement; cost: number } | undefined;
  for (const stop of stops) {
    const there = stop.getBoundingClientRect();
    const gapX = Math.max(0, there.left - here.right) - Math.max(0, here.left - there.right);
    const gapY = Math.max(0, there.top - here.bottom) - Math.max(0, here.top - there.bottom);
    const ahead = gapX * x + gapY * y;
    const cost = ahead + 20 * Math.abs(gapX * y + gapY * x);
    if (ahead > 0 && (!best || cost < best.cost)) best = { stop, cost };
  }
  return best?.stop;
}
