// The form for a new survey.

import { field, form, h, lines, select, textInput } from "../dom.js";
import { poolChooser } from "../pool.js";
import { post } from "../server.js";
import { wordingFields } from "../wording.js";

/** The form starts from the last of `surveys`. `show` is called with the new survey's id, and any notes on it. */
export function planner(table, surveys, wording, english, show) {
  const name = h("input", { value: `Survey ${surveys.length + 1}`, required: true, dir: "auto" });
  const frames = textInput(
    { rows: 6, required: true, placeholder: "Sentences with ___ in them" },
    "textarea",
  );
  frames.value = surveys[0]?.frames.join("\n") ?? "";
  const each = select(
    [1, 2, 3, 5].map((n) => [n, `${3 * n}: ${n} likely, ${n} borderline, ${n} unlikely`]),
    2,
  );
  const pool = poolChooser(table);
  const words = wordingFields(wording, english, { title: "Title", instructions: "Instructions" });
  const scale = h("textarea", { rows: 5, dir: "auto", required: true }, wording.scale.join("\n"));
  const practice = textInput({ rows: 2 }, "textarea");
  practice.value = wording.practice.join("\n");

  async function create() {
    const worded = {
      ...words.value(),
      scale: scale.value
        .trim()
        .split("\n")
        .map((label) => label.trim()),
      practice: lines(practice.value),
    };
    const plan = {
      name: name.value,
      frames: lines(frames.value),
      each: Number(each.value),
      wording: worded,
      ...pool.value(),
    };
    const { id, notes } = await post("surveys", plan);
    await show(id, notes);
  }

  return form(
    ".pair",
    create,
    h(
      ".card",
      h("h2", "The sentences"),
      field("Name", name),
      field("Frames, one on each line", frames),
      pool.element,
      field("Sentences for each frame", each),
      h("button.primary", "Make the survey"),
    ),
    h(
      ".card",
      h("h2", "What speakers read"),
      h("p", "Write it in any language."),
      words.main,
      field("The scale, worst first", scale, "A line for each point. Those between the ends may be blank."),
      field("Practice sentences, one on each line", practice, "They come first, and are not counted."),
      words.others,
    ),
  );
}
