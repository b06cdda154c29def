// Check: suspected slips, to mend or to dismiss.

import { busy, button, fill, h, listing, page, waiting } from "../dom.js";
import { get } from "../server.js";
import { count, lemmaView, tagsView, vernacular } from "../words.js";

const PROBLEMS = {
  conflict: "Rows of the file disagree",
  homonyms: "Many rows disagree: two lexemes?",
  "mistyped tags": "Tags mistyped?",
  "mistyped lemma": "Lemma mistyped?",
};
const LIKELY = 0.5;
const letters = new Intl.Segmenter();

export function render({ table, go }) {
  const list = h(".stack.suspects", waiting("Checking each form against the others…"));
  /** Takes the Undo button from the row that was settled last, since only that step can be undone. */
  let forget = () => {};

  function line(suspect) {
    const { row, column, form, problem, suggestion, chance, mend } = suspect;
    const actions = h(".actions");
    const settle = (edits, outcome) => async () => {
      if (!(await table.edit(edits))) return;
      forget();
      const undo = button("Undo", async () => (await table.undo()) && offer(), ".quiet");
      forget = () => undo.remove();
      element.className = "settled";
      fill(actions, h("span", outcome), undo);
    };
    const offer = () => {
      element.className = "";
      fill(
        actions,
        mend.length > 0 && button("Mend", settle(mend, "Mended")),
        button("It’s right", settle([{ row, column, status: "confirmed" }], "Kept as it is")),
        button("Show", () => go("paradigms", table.id, [row, column]), ".quiet"),
      );
    };
    const isSlip = problem === "slip";
    const cells = [
      lemmaView(table, row),
      tagsView(table.tags.get(column)),
      isSlip ? contrasted(form, suggestion) : vernacular(table.entry(row, column).text),
      isSlip ? contrasted(suggestion, form) : vernacular(suggestion),
      h("small", PROBLEMS[problem] ?? (chance >= LIKELY ? "Likely a slip" : "Perhaps just irregular")),
      actions,
    ];
    const element = h(
      "tr",
      cells.map((cell) => h("td", cell)),
    );
    offer();
    return element;
  }

  busy(list, async () => {
    const suspects = await get(`${table.path}/suspects`).finally(() => fill(list));
    if (!suspects.length) return fill(list, h("p.empty", "Nothing looks wrong."));
    const headings = ["Lemma", "Cell", "You have", "Expected", "", ""];
    fill(
      list,
      h("p", `${count(suspects.length, "form")} to look at, likeliest first.`),
      listing(headings, suspects.map(line)),
    );
  });
  return page(
    "Check for slips",
    "These forms differ from what the rest of the table leads one to expect. Only you can tell a slip from an irregular form.",
    list,
  );
}

/** Show a word with the stretch marked in which it differs from another. */
function contrasted(word, other) {
  const [own, theirs] = [word, other].map((text) =>
    Array.from(letters.segment(text), ({ segment }) => segment),
  );
  const shorter = Math.min(own.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < shorter && own[start] === theirs[start]) start++;
  while (start + end < shorter && own.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from, to) => own.slice(from, to).join("");
  return vernacular(part(0, start), h("mark", part(start, own.length - end)), part(own.length - end));
}
