import { ACTIONS, type Action, bindingOf, type DeviceListener, MENU_MOVES, menuBindings } from './bindings';

export class Keyboard {
  private readonly down = new Set<string>();

  constructor(private readonly listener: DeviceListener) {
    addEventListener('keydown', (event) => this.keyDown(event));
    addEventListener('keyup', (event) => {
      // macOS sends no release for a key that is let go while Command is down.
      if (event.key === 'Meta') this.release();
      else if (this.down.delete(event.code)) listener.changed('keyboard');
    });
    // The release of a key goes to whichever window has the focus by then.
    addEventListener('blur', () => this.release());
  }

  value(action: Action): number {
    return bindingOf(action).keys.some((code) => this.down.has(code)) ? 1 : 0;
  }

  private release() {
    if (this.down.size === 0) return;
    this.down.clear();
    this.listener.changed('keyboard');
  }

  private keyDown(event: KeyboardEvent) {
    // Shortcuts are the browser's, and Space is a focused button's.
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === 'Space' && event.target instanceof HTMLButtonElement) return;

    if (this.listener.inMenu()) {
      const move = MENU_MOVES.find((candidate) => menuBindings[candidate].keys.includes(event.code));
      if (!move) return;
      event.preventDefault();
      this.listener.changed('keyboard');
      if (!(event.repeat && move === 'close')) this.listener.moved(move);
      return;
    }

    const action = ACTIONS.find((candidate) => bindingOf(candidate).keys.includes(event.code));
    if (!action) return;
    event.preventDefault();
    this.down.add(event.code);
    this.listener.changed('keyboard');
    if (!event.repeat) this.listener.pressed(action);
  }
}
