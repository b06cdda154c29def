// Ask: the questions for the next session, to print or to answer in place.

import { busy, button, choice, fill, h, listing, page, select, textInput, waiting } from "../dom.js";
import { get, post } from "../server.js";
import { count, formView, lemmaView, MARKS, tagsView, vernacular } from "../words.js";

const NO_FORM = ["gap", "none", "outside"];
/** The list that is being drawn up for a table. */
const coming = new WeakMap();

export function render({ table, signal }) {
  const list = h(".questions");
  const sizes = select(
    [10, 25, 50, 100].map((n) => [n, `${n} questions`]),
    25,
    { "aria-label": "How many" },
  );
  const showGuesses = h("input", {
    type: "checkbox",
    checked: true,
    onchange: () => list.classList.toggle("blind", !showGuesses.checked),
  });
  let updates = [];

  function show(stored) {
    const places = stored.filter((place) => table.has(...place));
    const questions = places.map((place, i) => question(table, place, i + 1));
    updates = questions.map(({ update }) => update);
    const headings = ["", "Lemma", "A known form", "Ask for", "Guess", "Answer"];
    fill(
      list,
      places.length
        ? listing(
            headings,
            questions.map(({ element }) => element),
          )
        : h("p.empty", "There is nothing to ask. Questions need a table with some forms and some gaps."),
    );
    if (signal.aborted) return;
    table.guesses.inSight = () => places;
    table.guesses.look();
  }

  async function renew() {
    if (!coming.has(table)) {
      const request = post(`${table.path}/questions`, undefined, { count: sizes.value });
      const places = table.guesses.yieldTo(request).finally(() => coming.delete(table));
      coming.set(table, { places, since: Date.now() });
    }
    const { places, since } = coming.get(table);
    fill(list, waiting(`Choosing the questions among ${count(table.size().gaps, "gap")}…`, since));
    show(await places.finally(() => fill(list)));
  }

  table.addEventListener("change", () => updates.forEach((update) => update()), { signal });
  signal.addEventListener("abort", () => (table.guesses.inSight = () => []));
  busy(list, async () => {
    const stored = coming.has(table) ? [] : await get(`${table.path}/questions`);
    if (stored.some((place) => table.has(...place) && table.entry(...place).status === "gap")) show(stored);
    else await renew();
  });
  return page(
    ["Questions for the speaker", h("bdi.printed", table.name)],
    "Their answers would settle the most other cells. The list stays until you have answered it or ask for a new one. Write – if there is no such form.",
    h(
      ".toolbar",
      button("Print", () => print(), ".primary"),
      sizes,
      button("New list", renew),
      choice(showGuesses, "Show the guesses"),
    ),
    list,
  );
}

function question(table, [row, column], number) {
  const known = table.tags
    .keys()
    .find((other) => other !== column && !NO_FORM.includes(table.entry(row, other).status));
  const answer = (text) => table.edit([{ row, column, text }]);
  const onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing)
      (element.nextSibling?.querySelector("input") ?? document.querySelector("nav a[aria-current]")).focus();
  };
  const input = textInput({
    "aria-label": `Answer ${number}`,
    value: table.entry(row, column).text,
    onkeydown,
  });
  input.addEventListener("change", () => answer(input.value));
  const agree = button(
    "Right",
    async () => {
      const { text } = table.shown(row, column);
      if (await answer(text)) input.value = text;
    },
    "",
    { title: "The speaker gave this very form" },
  );
  const [guess, saved] = [h("span"), h("span.saved")];
  const cells = [
    h("small", `${number}`),
    lemmaView(table, row),
    known && [vernacular(table.entry(row, known).text), " ", tagsView(table.tags.get(known))],
    h("b", tagsView(table.tags.get(column))),
    h(".guess", guess, agree),
    h(".answer", input, saved),
  ];
  const element = h(
    "tr",
    cells.map((cell) => h("td", cell)),
  );

  function update() {
    const shown = table.shown(row, column);
    agree.hidden = !(shown.status in MARKS);
    fill(guess, !agree.hidden && formView(shown));
    fill(saved, table.entry(row, column).text && "Saved");
  }

  update();
  return { element, update };
}
