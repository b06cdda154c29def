// The input in a cell that is being edited. It starts from the cell's guess, and saves only if something is typed.

import { textInput } from "../dom.js";

export class CellEditor {
  init({ eventKey, data, column, context: table }) {
    this.isTouched = [...(eventKey ?? "")].length === 1;
    const shown = eventKey === "Process" ? "" : table.shown(data.row, Number(column.getColId())).text;
    const value = this.isTouched ? eventKey : shown;
    this.input = textInput({ value, "aria-label": "Form", oninput: () => (this.isTouched = true) });
    // While an input method is composing, Enter, Escape and the arrows are its own.
    this.input.addEventListener("keydown", (event) => event.isComposing && event.stopPropagation());
  }

  getGui = () => this.input;
  getValue = () => this.input.value;
  isCancelAfterEnd = () => !this.isTouched;

  afterGuiAttached() {
    this.input.focus();
    this.input.setSelectionRange(this.input.value.length, this.input.value.length);
  }
}
