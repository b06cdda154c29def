// The page's copy of a table. It changes only when the server has confirmed an edit.
// It announces "layout" when lemmas or columns change, and "change" when any cell or guess does.

import { alert, withdraw } from "./alerts.js";
import { Guesses } from "./guesses.js";
import { get, post } from "./server.js";

export const [HEADER, LEMMA, GLOSS, FIRST_CELL] = [0, 0, 1, 2];
const OUTSIDE = { text: "", status: "outside" };

export class Table extends EventTarget {
  /** Entries by row and column. */
  rows = new Map([[HEADER, new Map()]]);
  /** The edits that are on their way, by place. */
  saving = new Map();
  writing = 0;
  #queue = Promise.resolve();

  static async open(id) {
    const { name, letters, original, ...state } = await get(`tables/${id}`);
    const table = Object.assign(new Table(), { id, name, letters, original, path: `tables/${id}` });
    table.guesses = new Guesses(table);
    table.#apply(state, true);
    return table;
  }

  entry = (row, column) => this.rows.get(row)?.get(column) ?? OUTSIDE;
  gloss = (row) => this.entry(row, GLOSS).text;
  has = (row, column) => this.lemmas.has(row) && this.tags.has(column);
  nextRow = () => this.rows.keys().reduce((a, b) => Math.max(a, b)) + 1;
  nextColumn = () =>
    this.rows
      .get(HEADER)
      .keys()
      .reduce((a, b) => Math.max(a, b), GLOSS) + 1;

  /** Return what a cell shows: its entry, or its guess if it is a gap. */
  shown(row, column) {
    const edit = this.saving.size > 0 && this.saving.get(`${row},${column}`);
    if (edit) return { text: edit.text, status: "saving" };
    const entry = this.entry(row, column);
    return entry.guess ?? entry;
  }

  /** Yield each cell's row, column and entry. */
  *cells() {
    for (const row of this.lemmas.keys()) {
      for (const [column, entry] of this.rows.get(row)) if (this.tags.has(column)) yield [row, column, entry];
    }
  }

  /** Return how many cells have a form, and how many are gaps. */
  size() {
    const size = { forms: 0, gaps: 0 };
    for (const [, , { status }] of this.cells())
      if (status !== "none") size[status === "gap" ? "gaps" : "forms"]++;
    return size;
  }

  /** Save edits as one step. Resolves to the places that changed, or to null after showing why none did. */
  async edit(edits) {
    const typed = edits.filter((edit) => edit.text !== undefined);
    for (const edit of typed) this.saving.set(`${edit.row},${edit.column}`, edit);
    const what =
      typed.length === 1 && typed[0].text ? `“\u2068${typed[0].text.slice(0, 80)}\u2069”` : "The change";
    return this.#write("edits", { edits }, what, () => {
      for (const edit of typed) {
        const key = `${edit.row},${edit.column}`;
        if (this.saving.get(key) === edit) this.saving.delete(key);
      }
    });
  }

  undo = () => this.#write("history/undo", {}, "The undoing");
  redo = () => this.#write("history/redo", {}, "The redoing");

  /** Resolves when the edits that are on their way have been answered. */
  saved = () => this.#queue;

  announce(type) {
    this.dispatchEvent(new Event(type));
  }

  /** Writes go one at a time, since each names the revision that it was made to. */
  #write(path, body, what, settle) {
    this.writing++;
    this.announce("change");
    return (this.#queue = this.#queue.then(async () => {
      try {
        const state = await post(`${this.path}/${path}`, { revision: this.history.revision, ...body });
        withdraw("error");
        this.#apply(state);
        return state.entries;
      } catch (error) {
        alert("error", `${what} was not saved. ${error.message}`);
        return null;
      } finally {
        this.writing--;
        settle?.();
        this.announce("change");
      }
    }));
  }

  #apply({ history, entries }, isNew) {
    this.history = history;
    for (const [row, column, text, status] of entries) {
      if (!this.rows.has(row)) this.rows.set(row, new Map());
      if (status) this.rows.get(row).set(column, { text, status });
      else this.rows.get(row).delete(column);
    }
    if (isNew || entries.some(([row, column]) => row === HEADER || column === LEMMA)) this.#layOut();
    if (entries.length) this.guesses.expire();
  }

  #layOut() {
    const headings = (pairs) =>
      new Map(
        pairs
          .filter(([, entry]) => entry && entry.status !== "removed")
          .sort(([a], [b]) => a - b)
          .map(([number, entry]) => [number, entry.text]),
      );
    this.tags = headings([...this.rows.get(HEADER)]);
    this.lemmas = headings([...this.rows].map(([row, entries]) => [row, entries.get(LEMMA)]));
    const shared = [...Map.groupBy(this.lemmas, ([, lemma]) => lemma).values()].filter(
      (rows) => rows.length > 1,
    );
    this.homonyms = new Map(shared.flatMap((rows) => rows.map(([row], index) => [row, index + 1])));
    this.announce("layout");
  }
}
