import { ACTIONS, type Action, MENU_MOVES, menuBindings, worksIn } from './bindings';
import type { DeviceListener, Source } from './device';
import { keymap } from './keymap';

export class Keyboard implements Source {
  private readonly down = new Set<string>();

  constructor(private readonly listener: DeviceListener) {
    addEventListener('keydown', (event) => this.keyDown(event));
    addEventListener('keyup', (event) => {
      // macOS sends no release for a key that is let go while Command is down.
      if (event.key === 'Meta') this.release();
      else if (this.down.delete(event.code)) listener.changed('keyboard');
    });
  }

  strength(action: Action): number {
    return keymap.value[action].keys.some((code) => this.down.has(code)) ? 1 : 0;
  }

  release() {
    this.down.clear();
  }

  private keyDown(event: KeyboardEvent) {
    const mode = this.listener.mode();
    // Shortcuts are the browser's.
    if (mode === 'away' || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key still held from the ride must not answer what has just come up.
    const isLeftOver = event.repeat && (mode === 'playback' || (mode === 'menu' && this.down.has(event.code)));
    const capture = this.listener.capture();
    if (isLeftOver || (capture && event.code !== 'Tab')) {
      event.preventDefault();
      if (!event.repeat) capture?.(event.code);
    } else if (mode === 'menu') {
      this.inMenu(event);
    } else if (!isMeantFor(event)) {
      this.inRide(event);
    }
  }

  private inMenu(event: KeyboardEvent) {
    const move = MENU_MOVES.find((candidate) => menuBindings[candidate].keys.includes(event.code));
    if (!move || (move !== 'close' && hasOwnUse(event.target, move === 'left' || move === 'right'))) return;
    event.preventDefault();
    this.listener.changed('keyboard');
    if (!(event.repeat && move === 'close')) this.listener.moved(move);
  }

  private inRide(event: KeyboardEvent) {
    const seat = this.listener.seat();
    const action = ACTIONS.find((it) => worksIn(seat, it) && keymap.value[it].keys.includes(event.code));
    if (!action) return;
    event.preventDefault();
    this.down.add(event.code);
    this.listener.changed('keyboard');
    if (!event.repeat) this.listener.pressed(action);
  }
}

/** A field that is typed in or a list that is chosen from, which needs to keep the focus. */
export function isField(target: EventTarget | null): boolean {
  const isTyped = target instanceof HTMLInputElement && !['range', 'checkbox'].includes(target.type);
  return isTyped || (target instanceof Element && target.closest('select') !== null);
}

/** Whether the key belongs to what has the focus, and does not drive. */
function isMeantFor({ code, target }: KeyboardEvent): boolean {
  if (isField(target)) return code !== 'Escape';
  if (code === 'Space') return isPressedBySpace(target);
  return hasOwnUse(target, true) && (code === 'ArrowLeft' || code === 'ArrowRight');
}

/** The panel is worked on the move, so there Space stays the brake and Enter presses. */
function isPressedBySpace(target: EventTarget | null): boolean {
  return target instanceof HTMLButtonElement && !target.closest('.engineer');
}

/** Whether an arrow key moves a caret or a slider there. */
function hasOwnUse(target: EventTarget | null, sideways: boolean): boolean {
  if (target instanceof HTMLInputElement) return sideways && target.type !== 'checkbox';
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLSelectElement && !sideways);
}
