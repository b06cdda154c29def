// What the keys and buttons of the Paradigms screen do.

import { dialog } from "../dialog.js";
import { field, h, lines, textInput } from "../dom.js";
import { HEADER, LEMMA } from "../table.js";
import { MARKS } from "../words.js";

export function commandsFor(sheet, selection) {
  const { table } = sheet;
  const edit = (edits) => edits.length > 0 && table.edit(edits);
  const visit = (place) => place && sheet.focus(sheet.position(place));
  const travel = async (step) => visit((await step())?.find(([row, column]) => table.has(row, column)));

  async function add(title, label, input, place) {
    if (!(await dialog(title, "Add", field(label, input)))) return;
    const edits = lines(input.value).map((text, i) => ({ ...place(i), text }));
    if (await edit(edits)) visit([edits[0].row || sheet.rows[0], edits[0].column]);
  }

  return {
    undo: () => travel(table.undo),
    redo: () => travel(table.redo),
    /** Accept the guesses in some places, as they are shown. */
    accept: (places = selection.cells) =>
      edit(
        places
          .map(([row, column]) => ({ row, column, ...table.shown(row, column) }))
          .filter(({ status }) => status in MARKS)
          .map((guess) => ({ ...guess, status: "accepted" })),
      ),
    clear: () =>
      edit(
        selection.rows
          .flat()
          .filter(([row, column]) => column !== LEMMA && table.entry(row, column).text)
          .map(([row, column]) => ({ row, column, text: "" })),
      ),
    markAsNone: () => edit(selection.cells.map(([row, column]) => ({ row, column, text: "–" }))),
    selectAll: () => selection.set({ x: 0, y: 0 }, { x: sheet.columns.length - 1, y: sheet.rows.length - 1 }),
    /** Go to the next cell after the focused one that passes a test, and say whether there is one. */
    goToNext(test) {
      const { x, y } = sheet.focused ?? { x: -1, y: 0 };
      const [width, size] = [sheet.columns.length, sheet.columns.length * sheet.rows.length];
      for (let step = 1; step <= size; step++) {
        const at = (y * width + x + step) % size;
        const position = { x: at % width, y: Math.floor(at / width) };
        if (test(table.shown(...sheet.place(position)))) {
          sheet.focus(position);
          return true;
        }
      }
      return false;
    },
    addLemmas: () =>
      add("Add lemmas", "One on each line", textInput({ rows: 6, required: true }, "textarea"), (i) => ({
        row: table.nextRow() + i,
        column: LEMMA,
      })),
    addColumns: () =>
      add(
        "Add columns",
        "The tags of one cell on each line",
        h("textarea", { rows: 6, required: true, placeholder: "FUT.1SG" }),
        (i) => ({ row: HEADER, column: table.nextColumn() + i }),
      ),
    async renameColumn(column) {
      const input = h("input", { value: table.tags.get(column), required: true });
      if (await dialog("Rename the column", "Rename", field("Tags", input)))
        await edit([{ row: HEADER, column, text: input.value }]);
    },
    remove: (row, column) => edit([{ row, column, status: "removed" }]),
  };
}

export function enableKeys(sheet, commands, search, signal) {
  const anywhere = {
    "ctrl+z": commands.undo,
    "ctrl+shift+z": commands.redo,
    "ctrl+y": commands.redo,
    "ctrl+f": () => search.select(),
  };
  const inGrid = {
    "ctrl+enter": () => commands.accept(),
    "ctrl+a": commands.selectAll,
    delete: commands.clear,
    backspace: commands.clear,
  };
  const listener = (event) => {
    if (event.target.closest("input, dialog")) return;
    const isInGrid = sheet.element.contains(event.target) && sheet.focused;
    const isControl = (event.ctrlKey || event.metaKey) && !event.altKey;
    // A layout for another script has no Z, so there the key's place counts.
    const key = isControl && /^[^\0-\x7f]$/.test(event.key) ? event.code.replace("Key", "") : event.key;
    const name = `${isControl ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${key.toLowerCase()}`;
    const command = anywhere[name] ?? (isInGrid && inGrid[name]);
    if (command) {
      event.preventDefault();
      event.stopPropagation();
      command();
    } else if (
      isInGrid &&
      !isControl &&
      (["Dead", "Process"].includes(key) || (event.altKey && [...key].length === 1))
    ) {
      // Dead keys, AltGr and input methods write into an input, which has to be there first.
      event.stopPropagation();
      sheet.startEditing("Process");
    }
  };
  document.addEventListener("keydown", listener, { signal, capture: true });
}
