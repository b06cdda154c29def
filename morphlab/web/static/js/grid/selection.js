// A rectangle of selected cells, drawn with the mouse or with Shift and the arrows.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, i) => Math.min(a, b) + i);
const between = (n, a, b) => Math.min(a, b) <= n && n <= Math.max(a, b);
const isSame = (a, b) => a?.x === b?.x && a?.y === b?.y;

/** Announces "change". */
export class Selection extends EventTarget {
  #sheet;
  #anchor = null;
  #corner = null;
  /** The cell that had the focus when the selection was set. */
  #focus = null;
  #isExtending = false;

  constructor(sheet) {
    super();
    this.#sheet = sheet;
    sheet.element.addEventListener("pointerdown", (event) => this.#press(event), true);
    sheet.element.addEventListener("keydown", (event) => this.#extend(event), true);
    sheet.addEventListener("focus", () => this.#follow());
    sheet.api.addEventListener("cellMouseOver", ({ event, data, column }) => {
      if (event.buttons !== 1 || sheet.isEditing) return;
      this.#follow();
      if (this.#anchor) this.set(this.#anchor, sheet.position([data.row, Number(column.getColId())]));
    });
    sheet.marks.selected = ({ x, y }) =>
      this.isRange &&
      between(x, this.#anchor.x, this.#corner.x) &&
      between(y, this.#anchor.y, this.#corner.y);
  }

  set(anchor, corner = anchor) {
    const wasRange = this.isRange;
    [this.#anchor, this.#corner, this.#focus] = [anchor, corner, this.#sheet.focused];
    if (wasRange || this.isRange) this.#sheet.refresh();
    this.dispatchEvent(new Event("change"));
  }

  get isRange() {
    return Boolean(this.#anchor && this.#corner) && !isSame(this.#anchor, this.#corner);
  }

  /** The selected places, row by row. */
  get rows() {
    this.#follow();
    const [a, b] = [this.#anchor, this.#corner];
    return a && b ? span(a.y, b.y).map((y) => span(a.x, b.x).map((x) => this.#sheet.place({ x, y }))) : [];
  }

  /** Those that hold forms, and not lemmas or glosses. */
  get cells() {
    return this.rows.flat().filter((place) => this.#sheet.table.has(...place));
  }

  /** Catch up with the focus. The grid announces a move late, perhaps after the next key. */
  #follow() {
    const { focused } = this.#sheet;
    if (isSame(focused, this.#focus)) return;
    const anchor = (this.#isExtending && this.#anchor) || focused;
    this.#isExtending = false;
    this.set(anchor, focused);
  }

  #press({ shiftKey, target }) {
    this.#follow();
    this.#isExtending = shiftKey;
    if (!shiftKey && this.isRange && target.closest(".ag-cell")) this.set(this.#focus);
  }

  #extend(event) {
    this.#follow();
    this.#isExtending = false;
    if (!event.shiftKey || !(event.key in STEPS) || this.#sheet.isEditing || !this.#corner) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, down] = STEPS[event.key];
    const corner = { x: this.#corner.x + right, y: this.#corner.y + down };
    if (this.#sheet.reveal(corner)) this.set(this.#anchor, corner);
  }
}
