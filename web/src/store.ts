import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that components can follow. */
export class Store<T> {
  readonly #listeners = new Set<() => void>();
  #current: T;

  constructor(value: T) {
    this.#current = value;
  }

  get value(): T {
    return this.#current;
  }

  set(value: T) {
    if (value === this.#current) return;
    this.#current = value;
    for (const listener of this.#listeners) listener();
  }

  update(change: Partial<T>) {
    this.set({ ...this.#current, ...change });
  }

  /** Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(() => store.value);
  useLayoutEffect(() => store.subscribe(() => setSeen(() => store.value)), [store]);
  return store.value;
}

/** As `useStore`, for a component that is too large to draw again unless this one plain value changes. */
export function useOne<T, One>(store: Store<T>, select: (value: T) => One): One {
  const [, setSeen] = useState(() => select(store.value));
  useLayoutEffect(() => store.subscribe(() => setSeen(() => select(store.value))), [store]);
  return select(store.value);
}
