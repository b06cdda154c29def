// Paradigms: the grid, with its toolbar, its inspector and its legend.

import { button, fill, h, textInput } from "../dom.js";
import { enableClipboard } from "../grid/clipboard.js";
import { commandsFor, enableKeys } from "../grid/commands.js";
import { inspector } from "../grid/inspector.js";
import { Selection } from "../grid/selection.js";
import { Sheet } from "../grid/sheet.js";
import { isRunning, jobs, startJob } from "../status.js";
import { folded, formView } from "../words.js";

const LEGEND_DELAY_MS = 150;

export function render({ table, signal, place }) {
  const sheet = new Sheet(table, signal);
  const selection = new Selection(sheet);
  const commands = commandsFor(sheet, selection);
  const search = textInput({
    type: "search",
    placeholder: "Search lemmas and forms",
    "aria-label": "Search",
  });
  const tags = h("input", {
    type: "search",
    placeholder: "Columns with tags",
    "aria-label": "Columns with tags",
    spellcheck: "false",
  });
  const nothing = h("p.nothing");
  const matches = ({ text }) =>
    search.value.trim() !== "" && folded(text).includes(folded(search.value.trim()));

  function filter() {
    const wanted = pieces(tags.value);
    const columns = [...table.tags].filter(([, own]) =>
      wanted.every((tag) => pieces(own).some((piece) => piece.startsWith(tag))),
    );
    const isFound = (row) =>
      table.rows
        .get(row)
        .keys()
        .some((column) => matches(table.shown(row, column)));
    const rows = [...table.lemmas.keys()].filter((row) => !search.value.trim() || isFound(row));
    sheet.show(
      rows,
      columns.map(([column]) => column),
    );
    selection.set(sheet.focused);
    sheet.refresh();
    const isEmpty = !table.lemmas.size || !table.tags.size;
    fill(
      nothing,
      isEmpty
        ? "Add some lemmas and columns, with the buttons above."
        : !(rows.length && columns.length) && "Nothing matches.",
    );
  }

  sheet.marks.found = (position) => matches(table.shown(...sheet.place(position)));
  for (const input of [search, tags]) input.addEventListener("input", filter);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    commands.goToNext(matches);
  });
  table.addEventListener("layout", filter, { signal });
  enableKeys(sheet, commands, search, signal);
  enableClipboard(sheet, selection, commands, signal);
  filter();
  sheet.api.addEventListener("firstDataRendered", () => place.length && sheet.focus(sheet.position(place)));

  const undo = button("Undo", commands.undo);
  const redo = button("Redo", commands.redo);
  const next = button("Next doubtful", () => {
    const isDoubtful = ({ status }) => status === "doubtful";
    if (commands.goToNext(isDoubtful)) return;
    search.value = tags.value = "";
    filter();
    commands.goToNext(isDoubtful);
  });
  const train = button("Train the network", () => startJob(table.id, `${table.path}/network`), "", {
    title:
      "A small network learns your forms in the background, in a minute or two. It helps where analogy is unsure.",
  });
  const [legend, saved] = [h(".legend"), h("span.saved")];
  let timer;

  function update() {
    undo.disabled = !table.history.done;
    redo.disabled = table.history.done === table.history.steps;
    train.disabled = isRunning(table.id);
    fill(saved, table.writing ? "Saving…" : table.history.revision > 0 && "Saved");
    clearTimeout(timer);
    timer = setTimeout(() => {
      const counts = tally(table);
      next.disabled = !counts.doubtful;
      fill(legend, legendOf(counts));
    }, LEGEND_DELAY_MS);
  }

  table.addEventListener("change", update, { signal });
  jobs.addEventListener("change", update, { signal });
  update();
  return h(
    ".paradigms",
    h(
      ".toolbar",
      search,
      tags,
      h(".group", undo, redo),
      h(".group", button("+ Lemmas", commands.addLemmas), button("+ Columns", commands.addColumns)),
      next,
      train,
    ),
    h(".area", sheet.element, nothing),
    inspector(sheet, selection, commands, signal),
    h("footer", h("bdi.name", table.name), legend, saved),
  );
}

/** Splits `PST.1SG` into PST, 1 and SG, so that any spelling of the tags finds it. */
const pieces = (tags) => folded(tags).match(/\d+|\p{L}+/gu) ?? [];

function tally(table) {
  const counts = { attested: 0, accepted: 0, predicted: 0, doubtful: 0, gap: 0, none: 0 };
  for (const [, , entry] of table.cells()) {
    const { status } = entry.guess ?? entry;
    counts[status in counts ? status : "attested"]++;
  }
  return counts;
}

function legendOf(counts) {
  const names = {
    attested: "attested",
    accepted: "accepted",
    predicted: "guessed",
    doubtful: "doubtful",
    gap: "to be guessed",
  };
  return Object.entries(names).map(
    ([status, name]) =>
      counts[status] > 0 && formView({ status, text: `${counts[status].toLocaleString("en")} ${name}` }),
  );
}
