// Look up: from a form to its lemma and tags.

import { report } from "../alerts.js";
import { button, fill, h, listing, page, textInput } from "../dom.js";
import { get } from "../server.js";
import { formView, lemmaView, STATUSES, tagsView, vernacular } from "../words.js";

const PAUSE_MS = 200;

export function render({ table, go }) {
  const results = h(".stack.readings", { "aria-live": "polite" });
  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => lookUp(input.value).catch(report), PAUSE_MS);
  };
  const input = textInput({
    type: "search",
    "data-focus": true,
    maxlength: 500,
    placeholder: "Type a form",
    "aria-label": "Form",
    oninput,
  });
  const line = ({ lemma, tags, form, status, place }) => [
    formView({ text: form, status: place ? status : "doubtful" }),
    place ? lemmaView(table, place[0]) : vernacular(lemma),
    tagsView(tags),
    h("small", STATUSES[status]),
    place &&
      h(
        ".actions",
        button("Show", () => go("paradigms", table.id, place), ".quiet"),
      ),
  ];
  const list = (readings) => listing(["Form", "Lemma", "Tags", "", ""], readings.map(line));

  async function lookUp(form) {
    if (!form.trim()) return fill(results);
    const { exact, near } = await get(`${table.path}/readings`, { form });
    if (form !== input.value) return;
    fill(
      results,
      exact.length ? list(exact) : h("p.empty", "No cell has this form."),
      near.length > 0 && [h("h2", "Nearly the same"), list(near)],
    );
  }

  return page(
    "Look up a form",
    "Attested readings come first, and then guesses. Accents and tones may be left off.",
    h(".large", input),
    results,
  );
}
