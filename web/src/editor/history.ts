const MOST_STEPS = 200;

/** A value with undo and redo. */
export class History<T> {
  private past: T[] = [];
  private future: T[] = [];
  private gesture?: unknown;

  constructor(public present: T) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes in a row with one `gesture`, such as a drag or typing in a field, are undone together. */
  change(value: T, gesture?: unknown) {
    if (gesture === undefined || gesture !== this.gesture) this.past = [...this.past, this.present].slice(-MOST_STEPS);
    [this.present, this.future, this.gesture] = [value, [], gesture];
  }

  undo() {
    this.shift(this.past, this.future);
  }

  redo() {
    this.shift(this.future, this.past);
  }

  private shift(from: T[], to: T[]) {
    if (from.length === 0) return;
    to.push(this.present);
    [this.present, this.gesture] = [from.pop() as T, undefined];
  }
}
