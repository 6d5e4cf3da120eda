/** Random choices that depend on the seed alone (Mulberry32). */
export class Dice {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  fraction() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  /** One of the items, or undefined if there are none. */
  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  weighted(items, weightOf) {
    let rest = this.fraction() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (rest -= weightOf(item)) < 0);
  }

  /** Tries `[weight, make]` pairs in a weighted random order, until one makes something. */
  attempt(options) {
    let untried = options.filter(([weight]) => weight > 0);
    while (untried.length > 0) {
      const option = this.weighted(untried, ([weight]) => weight);
      const made = option[1]();
      if (made) return made;
      untried = untried.filter((other) => other !== option);
    }
    return undefined;
  }

  several(least, most, make) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }
}
