// The grid component, showing a table. Rows and columns on screen are counted from 0 as `x` and `y`.

import { h } from "../dom.js";
import { GLOSS, LEMMA } from "../table.js";
import { breakable, formView, lemmaView } from "../words.js";
import { CellEditor } from "./editor.js";

await new Promise((onload, onerror) => {
  document.head.append(
    h("script", { src: "vendor/ag-grid/ag-grid-community.min.noStyle.js", onload, onerror }),
  );
});
await document.fonts.load("16px Charis");

const ROW_HEIGHT = 36;
/** Column widths are measured on so many rows. */
const SAMPLED = 150;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "16px Charis" });

/** Announces "focus" when the focused cell changes. */
export class Sheet extends EventTarget {
  element = h(".sheet");
  /** The table's rows and columns that are on show, in order. */
  rows = [];
  columns = [];
  /** The tests by which other modules mark cells, by class. Each is given a cell's `x` and `y`. */
  marks = { selected: () => false, found: () => false };

  constructor(table, signal) {
    super();
    this.table = table;
    const marked = (name) => (cell) => this.marks[name](this.#position(cell.node.rowIndex, cell.column));
    const at = ({ data, column }) => table.shown(data.row, Number(column.getColId()));
    this.api = agGrid.createGrid(this.element, {
      theme: agGrid.staticCssTheme(),
      rowHeight: ROW_HEIGHT,
      rowBuffer: 4,
      animateRows: false,
      readOnlyEdit: true,
      suppressMovableColumns: true,
      suppressHeaderFocus: true,
      suppressScrollOnNewData: true,
      suppressNoRowsOverlay: true,
      enterNavigatesVerticallyAfterEdit: true,
      stopEditingWhenCellsLoseFocus: true,
      getRowId: ({ data }) => `${data.row}`,
      context: table,
      defaultColDef: {
        editable: true,
        sortable: false,
        cellDataType: false,
        wrapHeaderText: true,
        autoHeaderHeight: true,
        cellEditor: CellEditor,
        // The grid redraws a cell only when this changes.
        valueGetter: (cell) => `${at(cell).status}\t${at(cell).text}`,
        cellRenderer: (cell) => formView(at(cell)),
        cellClassRules: { selected: marked("selected"), found: marked("found") },
      },
      onCellEditRequest: ({ data, column, newValue }) =>
        table.edit([{ row: data.row, column: Number(column.getColId()), text: newValue }]),
      onCellFocused: () => this.dispatchEvent(new Event("focus")),
      onBodyScrollEnd: () => table.guesses.look(),
      onGridSizeChanged: () => table.guesses.look(),
      onViewportChanged: () => table.guesses.look(),
    });
    this.element.addEventListener("keydown", (event) => this.#moveOn(event), true);
    table.guesses.inSight = () => this.#inSight();
    table.addEventListener("change", () => this.refresh(), { signal });
    signal.addEventListener("abort", () => {
      table.guesses.inSight = () => [];
      this.api.destroy();
    });
  }

  /** Show these rows, and these columns of forms. */
  show(rows, cells) {
    const { table } = this;
    const hasGlosses = !table.original || table.lemmas.keys().some(table.gloss);
    const columns = [LEMMA, ...(hasGlosses ? [GLOSS] : []), ...cells];
    const headings = columns.map((column) => table.tags.get(column) ?? ["Lemma", "Gloss"][column]);
    if (`${columns}${headings}` !== this.layout) {
      this.api.setGridOption(
        "columnDefs",
        columns.map((column, x) => this.#definition(column, headings[x])),
      );
    }
    Object.assign(this, { rows, columns, layout: `${columns}${headings}` });
    this.api.setGridOption(
      "rowData",
      rows.map((row) => ({ row })),
    );
    this.api.refreshCells({ columns: [`${LEMMA}`], force: true });
    table.guesses.look();
  }

  refresh() {
    this.api.refreshCells();
  }

  get isEditing() {
    return this.api.getEditingCells().length > 0;
  }

  /** The focused cell, if it is on show. */
  get focused() {
    const cell = this.api.getFocusedCell();
    const position = cell && this.#position(cell.rowIndex, cell.column);
    return position?.x >= 0 && position.y < this.rows.length ? position : null;
  }

  place = ({ x, y }) => [this.rows[y], this.columns[x]];
  position = ([row, column]) => ({ x: this.columns.indexOf(column), y: this.rows.indexOf(row) });

  /** Scroll to a cell, and say whether there is one. */
  reveal({ x, y }) {
    if (!(x in this.columns && y in this.rows)) return false;
    this.api.ensureIndexVisible(y);
    this.api.ensureColumnVisible(`${this.columns[x]}`);
    return true;
  }

  focus({ x, y }) {
    if (this.reveal({ x, y })) this.api.setFocusedCell(y, `${this.columns[x]}`);
  }

  /** Start editing the focused cell. With the key "Process" its input starts empty. */
  startEditing(key) {
    const { x, y } = this.focused;
    this.api.startEditingCell({ rowIndex: y, colKey: `${this.columns[x]}`, key });
  }

  /**
   * End an edit as spreadsheets do. Left to itself, the grid would go on to edit the next cell at Tab, and
   * would let the next key in before it has dealt with Escape.
   */
  #moveOn(event) {
    const step = { Tab: [event.shiftKey ? -1 : 1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Escape: [0, 0] }[
      event.key
    ];
    if (!step || !this.isEditing || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y } = this.focused;
    this.api.stopEditing(event.key === "Escape");
    this.focus({ x, y });
    this.focus({ x: x + step[0], y: y + step[1] });
  }

  #position(y, column) {
    return { x: this.columns.indexOf(Number(column.getColId())), y };
  }

  #inSight() {
    const columns = this.api.getAllDisplayedVirtualColumns().map((column) => Number(column.getColId()));
    return this.api.getRenderedNodes().flatMap(({ data }) => columns.map((column) => [data.row, column]));
  }

  #definition(column, heading) {
    const { table } = this;
    const widest = (at) => {
      const texts = table.lemmas
        .keys()
        .take(SAMPLED)
        .map((row) => table.entry(row, at).text)
        .filter(Boolean);
      const widths = [...texts].map((text) => ruler.measureText(text).width).sort((a, b) => a - b);
      return widths[Math.floor(0.95 * widths.length)] ?? 80;
    };
    // A guess needs room for its mark, and may be longer than any form that its column has.
    const forForms = column > GLOSS ? Math.max(widest(column), widest(LEMMA)) + 52 : widest(column) + 32;
    const forHeading = 30 + 7.5 * (heading.length > 18 ? Math.max(18, heading.length / 3) : heading.length);
    const initialWidth = Math.round(Math.min(column > GLOSS ? 320 : 190, Math.max(84, forForms, forHeading)));
    const definition = { colId: `${column}`, headerName: breakable(heading), initialWidth };
    if (column === GLOSS) return { ...definition, cellClass: "glosses" };
    if (column !== LEMMA) return definition;
    return { ...definition, pinned: "left", cellRenderer: ({ data }) => lemmaView(table, data.row, false) };
  }
}
