// The panel beside the grid: the focused cell, its runners-up, and the grounds of its guess.

import { button, fill, h } from "../dom.js";
import { get } from "../server.js";
import { HEADER, LEMMA } from "../table.js";
import { chance, count, formView, lemmaView, MARKS, STATUSES, tagsView, vernacular } from "../words.js";

const CONTROL = navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl";

export function inspector(sheet, selection, commands, signal) {
  const { table } = sheet;
  const [body, explained] = [h(".stack"), new WeakMap()];
  // Buttons here leave the keyboard in the grid.
  const onmousedown = (event) => event.target.closest("button") && event.preventDefault();
  const accept = (label) => button([label, h("kbd", `${CONTROL} ↵`)], () => commands.accept(), ".primary");
  let drawn;

  function draw() {
    const place = sheet.focused && sheet.place(sheet.focused);
    const shown = place && table.lemmas.has(place[0]) && table.shown(...place);
    const state = [
      place,
      shown,
      selection.isRange && guessesSelected(),
      table.history.revision,
      explained.get(shown),
    ];
    if (shown?.status in MARKS && !explained.has(shown)) explain(place, shown);
    if (JSON.stringify(state) === drawn) return;
    drawn = JSON.stringify(state);
    fill(
      body,
      !shown ? help() : selection.isRange ? range() : table.has(...place) ? cell(place, shown) : lemma(place),
    );
  }

  async function explain([row, column], shown) {
    explained.set(shown, null);
    explained.set(shown, await get(`${table.path}/cells/${row}/${column}`).catch(() => null));
    if (!signal.aborted) draw();
  }

  const statuses = (places) => places.map((place) => table.shown(...place).status);
  const guessesSelected = () => [
    selection.cells.length,
    ...Object.keys(MARKS).map((name) => statuses(selection.cells).filter((status) => status === name).length),
  ];

  function range() {
    const [cells, predicted, doubtful] = guessesSelected();
    return [
      h("h2", `${count(cells, "cell")} selected`),
      predicted + doubtful > 0 && accept(`Accept ${count(predicted + doubtful, "guess", "guesses")}`),
      doubtful > 0 &&
        h("p", `${doubtful.toLocaleString("en")} of them ${doubtful === 1 ? "is" : "are"} doubtful.`),
      h(".actions", button("No such forms", commands.markAsNone), button("Clear", commands.clear)),
    ];
  }

  function lemma([row]) {
    const sure = [...table.tags.keys()]
      .map((column) => [row, column])
      .filter((place) => table.shown(...place).status === "predicted");
    return [
      h("h2", lemmaView(table, row)),
      h("p", "Type to change a lemma or its gloss."),
      sure.length > 0 &&
        button(
          `Accept its ${count(sure.length, "guess", "guesses")} that are not doubtful`.replace(
            "guess that are",
            "guess that is",
          ),
          () => commands.accept(sure),
        ),
      h(
        ".structure",
        button("Remove this lemma", () => commands.remove(row, LEMMA), ".quiet"),
      ),
    ];
  }

  function cell([row, column], shown) {
    const [best, ...others] = explained.get(shown) ?? [];
    const isGuess = shown.status in MARKS;
    const use = (text) => button("Use", () => table.edit([{ row, column, text, status: "accepted" }]));
    return [
      h("", h("h2", lemmaView(table, row)), tagsView(table.tags.get(column))),
      h(
        ".headline",
        shown.text && formView(shown),
        h("small", STATUSES[shown.status], best && `, ${chance(best.confidence)} likely`),
      ),
      h(
        ".actions",
        isGuess && accept("Accept"),
        shown.status !== "none" && button("No such form", commands.markAsNone),
        !isGuess && shown.text && button("Clear", commands.clear),
      ),
      best && h("section", h("h3", "Why"), grounds(best)),
      others.length > 0 &&
        h(
          "section",
          h("h3", "Runners-up"),
          others.map((other) => runnerUp(other, use(other.form))),
        ),
      h(
        ".structure",
        button("Rename column", () => commands.renameColumn(column), ".quiet"),
        button("Remove column", () => commands.remove(HEADER, column), ".quiet"),
      ),
    ];
  }

  selection.addEventListener("change", draw);
  table.addEventListener("change", draw, { signal });
  draw();
  return h("aside", { onmousedown, "aria-label": "The selected cell" }, body, letters(sheet));
}

const help = () => [
  h("h2", "Click a cell"),
  h("p", "Type to fill it in or correct it. The other guesses follow at once."),
  h("p", "Write ", h("b", "–"), " if there is no such form, and ", h("b", "/"), " between variants."),
];

function grounds({ source, sourceTags, change, like }) {
  if (!source)
    return h(
      "p",
      "No single lemma is its model. It joins parts of other guesses, or comes from the network.",
    );
  const pair = ([lemma, before, after]) =>
    h("li", vernacular(before), " → ", vernacular(after), lemma !== before && h("small", vernacular(lemma)));
  const [before, after] = change.split(" → ");
  const how =
    before === after
      ? "with no change"
      : ["by the change ", h("span.change", vernacular(before), " → ", vernacular(after))];
  return [
    h(
      "p",
      "From ",
      vernacular(source),
      sourceTags && [" ", tagsView(sourceTags)],
      ", ",
      how,
      like.length > 0 ? ", as in:" : ".",
    ),
    h("ul.parallels", like.map(pair)),
  ];
}

function runnerUp({ form, confidence, like }, control) {
  const model = like.length > 0 && [", like ", vernacular(like[0][0])];
  return h(".runner", h("", vernacular(form), h("small", chance(confidence), model)), control);
}

/** Buttons that type the table's own special letters into the focused cell. */
function letters(sheet) {
  const type = (letter) => {
    if (!sheet.focused) return;
    if (!sheet.isEditing) sheet.startEditing();
    const input = sheet.element.querySelector(".ag-cell input");
    input.setRangeText(letter, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
  };
  const key = (letter) =>
    button(/\p{M}/u.test(letter) ? `◌${letter}` : letter, () => type(letter), ".vernacular", {
      tabindex: -1,
      title: "Type this letter",
    });
  return (
    sheet.table.letters.length > 0 &&
    h(".letters", { role: "group", "aria-label": "Type a letter" }, sheet.table.letters.map(key))
  );
}
