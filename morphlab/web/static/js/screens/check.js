// Check: suspected slips, to mend or to dismiss.

import { busy, button, fill, h, listing, page, waiting } from "../dom.js";
import { get } from "../server.js";
import { HEADER, LEMMA } from "../table.js";
import { count, lemmaView, tagsView, vernacular } from "../words.js";

const PROBLEMS = {
  conflict: "Rows of the file disagree",
  homonyms: "Many rows disagree: two lexemes?",
  "mistyped tags": "Tags mistyped?",
  "mistyped lemma": "Lemma mistyped?",
};
const LIKELY = 0.5;
/** A table with more forms takes so long that after an edit it is checked again only on request. */
const MANY_FORMS = 10_000;
const letters = new Intl.Segmenter();
/** Each table's last check, which may be under way. */
const checks = new WeakMap();

export function render({ table, go }) {
  const list = h(".stack.suspects");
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

  async function show(again) {
    await table.saved();
    const { forms } = table.size();
    if (!forms) return fill(list, h("p.empty", "The table has no forms to check yet."));
    const isOld = () => checks.get(table).revision !== table.history.revision;
    if (again || !checks.has(table) || (isOld() && forms <= MANY_FORMS)) checks.set(table, check(table));
    const { found, since, stands } = checks.get(table);
    fill(list, waiting(`Checking ${count(forms, "form")}, each against the others…`, since));
    const suspects = (await found.finally(() => fill(list))).filter(stands);
    const headings = ["Lemma", "Cell", "You have", "Expected", "", ""];
    fill(
      list,
      isOld() &&
        h(
          ".toolbar",
          h("span", "The table has been edited since this check."),
          button("Check again", () => show(true)),
        ),
      suspects.length
        ? [
            h("p", `${count(suspects.length, "form")} to look at, likeliest first.`),
            listing(headings, suspects.map(line)),
          ]
        : h("p.empty", "Nothing looks wrong."),
    );
  }

  busy(list, () => show(false));
  return page(
    "Check for slips",
    "These forms differ from what the rest of the table leads one to expect. Only you can tell a slip from an irregular form.",
    list,
  );
}

/** Start a check. A suspect `stands` while its cell, and those that its mending would write, are as they were. */
function check(table) {
  const before = new Map([...table.rows].map(([row, entries]) => [row, new Map(entries)]));
  const isSame = ({ row, column }) => {
    const [then, now] = [before, table.rows].map((rows) => rows.get(row)?.get(column));
    return then?.text === now?.text && then?.status === now?.status;
  };
  const withHeadings = ({ row, column }) => [
    { row, column },
    { row, column: LEMMA },
    { row: HEADER, column },
  ];
  const found = table.guesses.yieldTo(get(`${table.path}/suspects`));
  found.catch(() => checks.delete(table));
  const stands = (suspect) =>
    [suspect, ...suspect.mend].flatMap(withHeadings).every(isSame) &&
    // Removing a row or a column would take with it the forms that it has been given since.
    (revision === table.history.revision || suspect.mend.every(({ status }) => status !== "removed"));
  const { revision } = table.history;
  return { found, stands, revision, since: Date.now() };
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
