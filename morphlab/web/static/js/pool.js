// Choosing what may fill a blank: the words of the texts, a lemma's forms, or a list.

import { field, h, lines, select, textInput } from "./dom.js";

/** Return the controls, and a function that gives the choice as the server takes it. */
export function poolChooser(table) {
  const lemmas = [...(table?.lemmas ?? [])].map(([row, lemma]) => [
    row,
    `${lemma} ${table.homonyms.get(row) ?? ""}`,
  ]);
  const lemma = select(lemmas, null, { class: "vernacular" });
  const words = textInput({ rows: 3, required: true }, "textarea");
  const kinds = {
    texts: { label: "Any word of the texts", value: () => ({}) },
    ...(lemmas.length > 0 && {
      lemma: {
        label: "The forms of a lemma",
        control: field("Lemma", lemma),
        value: () => ({ table: table.id, row: Number(lemma.value) }),
      },
    }),
    list: {
      label: "Words that I list",
      control: field("Words, one on each line", words),
      value: () => ({ words: lines(words.value) }),
    },
  };
  const kind = select(Object.entries(kinds).map(([name, { label }]) => [name, label]));
  const first = field("Fill the blank with", kind);
  const element = h(".row", first);
  kind.addEventListener("change", () => {
    first.nextSibling?.remove();
    element.append(kinds[kind.value].control ?? "");
  });
  return { element, value: () => kinds[kind.value].value() };
}
