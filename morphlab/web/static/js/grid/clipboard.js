// Copying and pasting cells as spreadsheets do, as tab-separated text.

import { alert } from "../alerts.js";
import { LEMMA } from "../table.js";
import { MARKS } from "../words.js";

export function enableClipboard(sheet, selection, commands, signal) {
  const { table } = sheet;
  const on = (type, handle) => {
    const listener = (event) => {
      if (!sheet.element.contains(document.activeElement) || sheet.isEditing || !sheet.focused) return;
      event.preventDefault();
      handle(event.clipboardData);
    };
    document.addEventListener(type, listener, { signal });
  };
  // A guess keeps its mark, so that it cannot be pasted anywhere as an attested form.
  const marked = ({ text, status }) => (MARKS[status] ?? "") + text;
  const copy = (data) =>
    data.setData(
      "text/plain",
      selection.rows.map((row) => row.map((place) => marked(table.shown(...place))).join("\t")).join("\n"),
    );
  on("copy", copy);
  on("cut", (data) => {
    copy(data);
    commands.clear();
  });
  on(
    "paste",
    (data) => data.getData("text/plain") && paste(sheet, selection, parsed(data.getData("text/plain"))),
  );
}

function parsed(text) {
  const unquoted = (cell) => (/^".*"".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);
  return text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t").map(unquoted));
}

/** One text fills the selection. A block goes to its corner, and adds rows if it starts with lemmas. */
function paste(sheet, selection, block) {
  const { table, columns } = sheet;
  if (block.flat().length === 1 && selection.isRange) {
    return table.edit(selection.cells.map(([row, column]) => ({ row, column, text: block[0][0] })));
  }
  const { x, y } = sheet.position(selection.rows[0][0]);
  if (
    block.some((texts) => x + texts.length > columns.length) ||
    (y + block.length > sheet.rows.length && columns[x] !== LEMMA)
  ) {
    return alert(
      "error",
      "Nothing was pasted, since it goes past the edge of the table. Add the columns or lemmas first.",
    );
  }
  let added = table.nextRow();
  const edits = block.flatMap((texts, i) => {
    const row = sheet.rows[y + i] ?? added++;
    return texts.map((text, j) => ({ row, column: columns[x + j], text }));
  });
  return table.edit(edits);
}
