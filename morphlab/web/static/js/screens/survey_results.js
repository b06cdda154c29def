// One survey: its files, the answers that have come back, and what they show.

import { confirmRemoval, DELETED, dialog } from "../dialog.js";
import { button, field, fill, h, listing, notes } from "../dom.js";
import { dropZone } from "../files.js";
import { download, get, remove, upload } from "../server.js";
import { count, vernacular } from "../words.js";

const percent = (share) => `${Math.round(100 * share)}%`;

export async function surveyView({ id, sentences }, said) {
  const [path, answers, results] = [`surveys/${id}`, h(".card"), h(".stack")];
  const file = (label, part, kind) => button(label, () => download(`${path}/files/${part}`), kind);
  const add = (answered) => upload(`${path}/answers`, answered).then(refresh);

  async function addText() {
    const text = h("textarea", { rows: 10, required: true });
    if (await dialog("Paste answers", "Add", field("The text that a speaker sent", text)))
      await add(new File([text.value], "Pasted answers.csv"));
  }

  async function discard(name) {
    if (await confirmRemoval(name, DELETED)) await remove(`${path}/answers`, { name }).then(refresh);
  }

  async function refresh() {
    const found = await get(path);
    fill(
      answers,
      h("h2", "Read the answers back"),
      found.answers.length > 0 &&
        h(
          "ul.files",
          found.answers.map((name) =>
            h(
              "li",
              h("bdi", name),
              button("Remove", () => discard(name), ".quiet"),
            ),
          ),
        ),
      dropZone("Add answers", "The files that speakers saved, or their filled-in sheets", add, true),
      button("Paste answers that came as text", addText, ".quiet"),
    );
    if (found.items)
      fill(
        results,
        figures(found),
        notes(found.notes),
        items(found),
        h("", file("Download the results", "results")),
      );
    else
      fill(
        results,
        notes(found.notes),
        listing(
          ["", count(sentences.length, "sentence")],
          sentences.map((text, i) => [h("small", `${i + 1}`), vernacular(text)]),
        ),
      );
  }

  await refresh();
  const giving = h(
    ".card",
    h("h2", "Give it to speakers"),
    h(
      "p",
      "The page is one file that works on a phone with no network. The sheet is for a spreadsheet or for paper. The key has the model’s opinions, so keep it to yourself.",
    ),
    h(
      ".actions",
      file("Download the page", "page", ".primary"),
      file("The sheet", "sheet"),
      file("The key", "key"),
    ),
  );
  return [notes(said), h(".pair", giving, answers), results];
}

function figures({ speakers, agreement, prediction: { ordered, interval, pairs, correlation, bands } }) {
  const figure = (value, name, note) =>
    h(".card.figure", h("b", value ?? "–"), h("span", name), h("small", note));
  const bounds = interval ? ` 95% interval: ${interval.map(percent).join(" to ")}.` : "";
  const means = Object.entries(bands).map(([band, mean]) => `${band} ${mean.toFixed(1)}`);
  return h(
    ".cards",
    figure(
      `${speakers.length}`,
      speakers.length === 1 ? "speaker" : "speakers",
      `Mean ratings: ${means.join(", ")}.`,
    ),
    figure(
      agreement?.toFixed(2),
      "agreement",
      agreement === null
        ? "It takes two speakers, and ratings that are not all alike."
        : "Krippendorff’s ordinal alpha: 1 is full agreement, and 0 is chance.",
    ),
    figure(
      ordered === null ? null : percent(ordered),
      "predicted by the model",
      `Of ${count(pairs, "pair")} in one frame, ranked as the speakers did. Chance is 50%.${bounds}`,
    ),
    figure(
      correlation?.toFixed(2),
      "correlation",
      "Spearman’s rho of the model’s scores and the mean ratings.",
    ),
  );
}

function items({ items: all, scale: [worst, best] }) {
  const frames = Map.groupBy(
    all.toSorted((a, b) => a.rank - b.rank),
    ({ frame }) => frame,
  );
  const rows = [...frames].flatMap(([frame, own]) => [
    h("tr.section", h("th", { colspan: 5 }, vernacular(frame))),
    ...own.map(({ sentence, band, mean, sd, ratings, comments }) => [
      [
        vernacular(sentence),
        Object.entries(comments).map(([code, text]) =>
          h("p", h("small", h("bdi", code), ": ", h("bdi", text))),
        ),
      ],
      h("small", band),
      mean === null
        ? "–"
        : h(".share", h("progress", { value: mean - worst, max: best - worst }), mean.toFixed(1)),
      sd === null ? "–" : sd.toFixed(1),
      `${Object.keys(ratings).length}`,
    ]),
  ]);
  return listing(["Sentence", "The model says", `Mean, ${worst} to ${best}`, "Spread (SD)", "Ratings"], rows);
}
