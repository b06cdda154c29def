// The fields in which a linguist puts a page's words into another language.

import { field, h } from "./dom.js";

const SHORT = 40;

/**
 * Make a field for each plain text of a wording. Those in `main` have the labels given there. The others are
 * folded away, and labelled with their English. `value` returns the wording as it has been typed.
 */
export function wordingFields(wording, english, main) {
  const inputs = {};
  const make = (name, label, isLong) => {
    inputs[name] = h(isLong ? "textarea" : "input", { dir: "auto", rows: isLong && 3, spellcheck: "false" });
    inputs[name].value = wording[name];
    return field(label, inputs[name]);
  };
  const others = Object.keys(english).filter(
    (name) => english[name] && typeof english[name] === "string" && !(name in main),
  );
  const [long, short] = [true, false].map((isLong) =>
    others.filter((name) => english[name].length > SHORT === isLong),
  );
  return {
    main: Object.entries(main).map(([name, label]) => make(name, label, name !== "title")),
    others: h(
      "details",
      h("summary", "Buttons and messages"),
      h(
        ".stack",
        h(
          ".pair",
          short.map((name) => make(name, english[name])),
        ),
        long.map((name) => make(name, english[name])),
        make("language", "Language code, such as zu or fa"),
      ),
    ),
    value: () =>
      Object.fromEntries(
        Object.entries(inputs).map(([name, input]) => [name, input.value.trim() || english[name]]),
      ),
  };
}
