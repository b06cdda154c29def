// A rectangle of selected cells, drawn with the mouse or with Shift and the arrows.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
    const { element, api } = sheet;
    let isExtending = false;
    element.addEventListener("pointerdown", (event) => (isExtending = event.shiftKey), true);
    element.addEventListener(
      "keydown",
      (event) => {
        isExtending = false;
        if (!event.shiftKey || !(event.key in STEPS) || sheet.isEditing || !this.#corner) return;
        event.preventDefault();
        event.stopPropagation();
        const [right, down] = STEPS[event.key];
        const corner = { x: this.#corner.x + right, y: this.#corner.y + down };
        if (sheet.reveal(corner)) this.set(this.#anchor, corner);
      },
      true,
    );
    sheet.addEventListener("focus", () => {
      this.set((isExtending && this.#anchor) || sheet.focused, sheet.focused);
      isExtending = false;
    });
    api.addEventListener("cellMouseOver", ({ event, data, column }) => {
      if (event.buttons !== 1 || sheet.isEditing || !this.#anchor) return;
      this.set(this.#anchor, sheet.position([data.row, Number(column.getColId())]));
    });
    sheet.marks.selected = ({ x, y }) =>
      this.isRange &&
      between(x, this.#anchor.x, this.#corner.x) &&
      between(y, this.#anchor.y, this.#corner.y);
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
