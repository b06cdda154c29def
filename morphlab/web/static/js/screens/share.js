// Share: the table, a word list and a conjugator.

import { button, choice, field, h, page, select } from "../dom.js";
import { download, get } from "../server.js";
import { wordingFields } from "../wording.js";

const FORMATS = [
  ["xlsx", "Excel"],
  ["csv", "CSV"],
  ["tsv", "TSV"],
];
const SHAPES = [
  ["original", "As the file that I opened"],
  ["grid", "A row for each lemma"],
  ["list", "A row for each form"],
];

export async function render({ table }) {
  const { wording, english } = await get(`${table.path}/wording`);
  const file = (name, query, body) => table.guesses.yieldTo(download(`${table.path}/${name}`, query, body));
  const withGuesses = (checked) => {
    const box = h("input", { type: "checkbox", checked });
    return [box, choice(box, "Include the guesses", "Marked ≈, or ≈? if doubtful")];
  };

  function completed() {
    const [shape, format] = [select(table.original ? SHAPES : SHAPES.slice(1)), select(FORMATS)];
    const [guesses, option] = withGuesses(true);
    const save = () => file("table", { shape: shape.value, format: format.value, guesses: guesses.checked });
    return h(
      ".card",
      h("h2", "The completed table"),
      h("p", "For you and your colleagues. morphlab reads it again, with the guesses as gaps."),
      h(".row", field("Shape", shape), field("Format", format)),
      option,
      button("Download the table", save, ".primary"),
    );
  }

  function wordList() {
    const format = select(FORMATS);
    const [guesses, option] = withGuesses(false);
    const save = () => file("words", { format: format.value, guesses: guesses.checked });
    const text =
      "Every attested and accepted form in alphabetical order, for a dictionary or a spelling checker.";
    return h(
      ".card",
      h("h2", "A word list"),
      h("p", text),
      field("Format", format),
      option,
      button("Download the word list", save, ".primary"),
    );
  }

  function conjugator() {
    const words = wordingFields(wording, english, {
      title: "Title",
      about: "About it, such as whose words these are",
    });
    const labels = Object.entries(wording.label).map(([name, value]) => [
      name,
      h("input", { value, dir: "auto" }),
    ]);
    const [guesses, option] = withGuesses(false);
    const label = () => Object.fromEntries(labels.map(([name, input]) => [name, input.value.trim() || name]));
    const save = () => file("conjugator", { guesses: guesses.checked }, { ...words.value(), label: label() });
    return h(
      ".card",
      h("h2", "A conjugator for the community"),
      h(
        "p",
        "One file with a search box, which works on a phone with no network. It holds the attested and accepted forms. Word it in any language.",
      ),
      words.main,
      h(
        "details",
        h("summary", "Plain words for the tags"),
        h(
          ".pair",
          labels.map(([name, input]) => field(name, input)),
        ),
      ),
      words.others,
      option,
      button("Download the conjugator", save, ".primary"),
    );
  }

  return page(
    "Share",
    "Each of these is a new file. Nothing is sent anywhere.",
    h(".pair", h(".stack", completed(), wordList()), h(".stack", conjugator())),
  );
}
