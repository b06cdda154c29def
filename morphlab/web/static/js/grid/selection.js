// A rectangle of selected cells, drawn with the mouse or with Shift and the arrows.

const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, i) => Math.min(a, b) + i);
const between = (n, a, b) => Math.min(a, b) <= n && n <= Math.max(a, b);

/** Announces "change". */
export class Selection extends EventTarget {
  #sheet;
  #anchor = null;
  #corner = null;

  constructor(sheet) {
    super();
    this.#sheet = sheet;
    let isExtending = false;
    const { element, api } = sheet;
    element.addEventListener("keydown", (event) => (isExtending = event.shiftKey && event.key.startsWith("Arrow")), true);
    element.addEventListener("pointerdown", (event) => (isExtending = event.shiftKey), true);
    for (const type of ["keyup", "click"]) element.addEventListener(type, () => setTimeout(() => (isExtending = false)));
    sheet.addEventListener("focus", () => this.set((isExtending && this.#anchor) || sheet.focused, sheet.focused));
    api.addEventListener("cellMouseOver", ({ event, data, column }) => {
      if (event.buttons !== 1 || sheet.isEditing || !this.#anchor) return;
      this.set(this.#anchor, sheet.position([data.row, Number(column.getColId())]));
    });
    sheet.marks.selected = ({ x, y }) =>
      this.isRange && between(x, this.#anchor.x, this.#corner.x) && between(y, this.#anchor.y, this.#corner.y);
  }

  set(anchor, corner = anchor) {
    const wasRange = this.isRange;
    [this.#anchor, this.#corner] = [anchor, corner];
    if (wasRange || this.isRange) this.#sheet.refresh();
    this.dispatchEvent(new Event("change"));
  }

  get isRange() {
    const [a, b] = [this.#anchor, this.#corner];
    return Boolean(a && b) && (a.x !== b.x || a.y !== b.y);
  }

  /** The selected places, row by row. */
  get rows() {
    const [a, b] = [this.#anchor, this.#corner];
    return a && b ? span(a.y, b.y).map((y) => span(a.x, b.x).map((x) => this.#sheet.place({ x, y }))) : [];
  }

  /** Those that hold forms, and not lemmas or glosses. */
  get cells() {
    return this.rows.flat().filter((place) => this.#sheet.table.has(...place));
  }
}
