// Keeping a table's guesses fresh: those in sight at once, and the others when the user pauses.

import { report } from "./alerts.js";
import { post } from "./server.js";

const PAUSE_MS = 1000;
const BATCH = 400;
/** A table with more gaps is gone through once, and after that only where the user looks. */
const MANY_GAPS = 20_000;

export class Guesses {
  /** How analogy and the network did on hidden forms. */
  records = null;
  /** Returns the places that the screen shows. */
  inSight = () => [];
  /** Rises whenever the guesses go stale. A gap keeps the one in which it was last guessed. */
  epoch = 0;
  #table;
  #looking = false;
  #sweeping = false;
  #timer;
  #ahead;

  constructor(table) {
    this.#table = table;
  }

  expire() {
    this.epoch++;
    this.look();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sweep(), PAUSE_MS);
  }

  /** Guess the stale gaps that are in sight. */
  async look() {
    if (this.#looking) return;
    this.#looking = true;
    for (let places; (places = this.inSight().filter((place) => this.#isStale(place))).length;) {
      if (!(await this.#fetch(places))) break;
    }
    this.#looking = false;
  }

  /** Let a request that the user waits for go before the guesses that are out of sight. */
  yieldTo(request) {
    this.#ahead = Promise.allSettled([this.#ahead, request]).then(() => {});
    return request;
  }

  close() {
    clearTimeout(this.#timer);
    this.epoch++;
  }

  #isStale([row, column]) {
    const entry = this.#table.entry(row, column);
    return entry.status === "gap" && entry.epoch !== this.epoch;
  }

  async #sweep() {
    if (this.#sweeping) {
      this.#timer = setTimeout(() => this.#sweep(), PAUSE_MS);
      return;
    }
    this.#sweeping = true;
    const { epoch } = this;
    const gaps = [...this.#table.cells().filter(([, , entry]) => entry.status === "gap")];
    const isLarge = gaps.length > MANY_GAPS;
    const due = gaps.filter(([, , entry]) => !(isLarge && entry.guess)).map(([row, column]) => [row, column]);
    const size = Math.max(BATCH, Math.ceil(gaps.length / 25));
    do {
      await this.#ahead;
      if (epoch !== this.epoch) break;
      if (!(await this.#fetch(due.splice(0, size).filter((place) => this.#isStale(place))))) break;
    } while (due.length);
    this.#sweeping = false;
  }

  async #fetch(places) {
    const { epoch } = this;
    const table = this.#table;
    try {
      const { revision, guesses, records } = await post(`${table.path}/guesses`, { places });
      if (epoch !== this.epoch) return true;
      if (revision !== table.history.revision) return false;
      for (const place of places) Object.assign(table.entry(...place), { epoch, guess: undefined });
      for (const [row, column, text, status] of guesses) table.entry(row, column).guess = { text, status };
      this.records = records;
      table.announce("change");
      return true;
    } catch (error) {
      if (error.status !== "stopped") report(error);
      return false;
    }
  }
}
