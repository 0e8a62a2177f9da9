/** Remembers at least the latest `size` entries, and at most twice as many. */
export class RecentMap<V> {
  #newer = new Map<string, V>();
  #older = new Map<string, V>();

  constructor(private readonly size: number) {}

  get empty(): boolean {
    return this.#newer.size + this.#older.size === 0;
  }

  get(key: string): V | undefined {
    return this.#newer.get(key) ?? this.#older.get(key);
  }

  set(key: string, value: V): void {
    this.#older.delete(key);
    this.#newer.set(key, value);
    if (this.#newer.size < this.size) return;
    this.#older = this.#newer;
    this.#newer = new Map();
  }

  delete(key: string): boolean {
    return this.#newer.delete(key) || this.#older.delete(key);
  }

  values(): V[] {
    return [...this.#older.values(), ...this.#newer.values()];
  }
}
