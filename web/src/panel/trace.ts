// The last minutes of every channel, so that a plot has a past as soon as it is chosen.

/** Samples: those that are kept, and those that there is room for, so that the rest are seldom moved. */
const KEPT = 12_100;
const ROOM = 15_000;

/** A switch of a part. */
export interface Mark {
  time: number;
  label: string;
}

export class Trace {
  marks: Mark[] = [];
  /** Grows with every change. */
  version = 0;
  private length = 0;
  private readonly times = new Float64Array(ROOM);
  private readonly columns = new Map<string, Float32Array>();

  /** Each row has one value for each of `names`, and begins with its time. */
  add(names: string[], rows: Float64Array) {
    const columns = names.map((name) => this.columnFor(name));
    const absent = [...this.columns.values()].filter((column) => !columns.includes(column));
    for (let start = 0; start + names.length <= rows.length; start += names.length) {
      // After a rewind, what was taken back has not happened.
      if (this.length > 0 && rows[start] <= this.times[this.length - 1]) this.length = this.before(rows[start]);
      if (this.length === ROOM) this.makeRoom();
      this.times[this.length] = rows[start];
      for (let index = 0; index < columns.length; index++) columns[index][this.length] = rows[start + index];
      for (const column of absent) column[this.length] = Number.NaN;
      this.length++;
    }
    this.version++;
  }

  mark(mark: Mark) {
    const same = this.marks.find(({ time }) => time === mark.time);
    if (same) same.label = mark.label;
    else this.marks = [...this.marks.slice(-50), mark];
    this.version++;
  }

  clear() {
    this.length = 0;
    this.marks = [];
    this.version++;
  }

  /** One channel's samples from the time `from` up to and including `to`. */
  between(name: string, from: number, to: number): Float32Array | Float64Array | undefined {
    const column = name === 'time' ? this.times : this.columns.get(name);
    return column?.subarray(this.before(from), this.before(to + 1e-6));
  }

  /** How many samples are earlier. */
  private before(time: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.times[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private columnFor(name: string): Float32Array {
    const column = this.columns.get(name) ?? new Float32Array(ROOM).fill(Number.NaN);
    this.columns.set(name, column);
    return column;
  }

  private makeRoom() {
    for (const column of [this.times, ...this.columns.values()]) column.copyWithin(0, ROOM - KEPT);
    this.length = KEPT;
  }
}
