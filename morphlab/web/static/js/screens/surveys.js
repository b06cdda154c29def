// Surveys: the project's surveys, one at a time, or the form for a new one.

import { confirmRemoval, SET_ASIDE } from "../dialog.js";
import { button, fill, h, page } from "../dom.js";
import { get, remove } from "../server.js";
import { planner } from "./survey_plan.js";
import { surveyView } from "./survey_results.js";

export async function render({ table, go }) {
  const [tabs, body] = [h(".toolbar"), h(".stack")];

  /** Show a survey, or the newest if `id` is undefined, or the form if it is null. */
  async function show(id, notes = []) {
    const [{ surveys, wording, english }, texts] = await Promise.all([get("surveys"), get("texts")]);
    const survey = id === undefined ? surveys[0] : surveys.find((one) => one.id === id);
    const tab = (label, target, isCurrent) =>
      button(label, () => show(target), ".tab", { "aria-pressed": `${isCurrent}` });
    tabs.hidden = !surveys.length;
    fill(
      tabs,
      surveys.map((one) => tab(h("bdi", one.name), one.id, one === survey)),
      tab("+ New survey", null, !survey),
    );
    if (survey)
      fill(
        body,
        await surveyView(survey, notes),
        h(
          "",
          button("Remove this survey", () => discard(survey), ".quiet"),
        ),
      );
    else if (texts.names.length) fill(body, planner(table, surveys, wording, english, show));
    else
      fill(
        body,
        h(
          ".empty.stack",
          h("p", "A survey’s words are chosen by a filler, which learns from your texts."),
          h(
            "",
            button("Add texts under Frames", () => go("frames"), ".primary"),
          ),
        ),
      );
  }

  async function discard({ id, name }) {
    if (await confirmRemoval(name, SET_ASIDE)) await remove(`surveys/${id}`).then(() => show());
  }

  await show();
  return page(
    "Surveys",
    "Have speakers rate likely, borderline and unlikely sentences, and see how far they agree with each other and with the model.",
    tabs,
    body,
  );
}
