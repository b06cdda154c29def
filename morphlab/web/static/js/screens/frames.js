// Frames: the project's texts, its filler, and the words that fit a blank.

import { report } from "../alerts.js";
import { confirmRemoval, DELETED } from "../dialog.js";
import { button, field, fill, form, h, listing, notes, page, textInput } from "../dom.js";
import { dropZone } from "../files.js";
import { poolChooser } from "../pool.js";
import { get, post, remove, upload } from "../server.js";
import { isRunning, jobs, startJob } from "../status.js";
import { count, formView, tagsView } from "../words.js";

const EXAMPLE = "Dün biz ___.";

export async function render({ table, signal }) {
  const [library, results, pool] = [h(".card"), h(".stack"), poolChooser(table)];
  const frame = textInput({ required: true, placeholder: "A sentence with ___ in it" });
  const rank = h("button.primary", "Rank");

  async function refresh(said = []) {
    const texts = await get("texts");
    const add = async (file) => refresh(await upload("texts", file));
    const addExample = async () => {
      await post("texts/example");
      frame.value ||= EXAMPLE;
      await refresh();
    };
    rank.disabled = !texts.names.length;
    fill(
      library,
      h("h2", "Texts"),
      texts.names.length > 0 && [
        h(
          "ul.files",
          texts.names.map((name) =>
            h(
              "li",
              h("bdi", name),
              button("Remove", () => discard(name).then(() => refresh()), ".quiet"),
            ),
          ),
        ),
        h(
          "small",
          `${count(texts.sentences, "sentence")} and ${count(texts.words, "word")}.`,
          texts.removed > 0 &&
            ` Left out as repeats, markup or another language: ${count(texts.removed, "line")}.`,
        ),
      ],
      notes(said),
      dropZone(
        "Add texts",
        "Plain text with a sentence on each line, FLEx, LIFT, Toolbox or CoNLL-U",
        add,
        true,
      ),
      texts.names.length ? filler(texts) : button("Add the example’s sentences", addExample),
    );
  }

  async function ask() {
    const { fills, notes: said } = await post("fills", { frame: frame.value, ...pool.value() });
    fill(results, notes(said), fills.length ? ranking(fills) : h("p.empty", "No word fits this frame."));
  }

  jobs.addEventListener("change", () => refresh().catch(report), { signal });
  await refresh();
  const hint = "The blank may be part of a word, as in u___ile.";
  const question = form(
    ".card",
    ask,
    h(".large", field("Frame", frame, hint)),
    pool.element,
    h(".actions", rank),
  );
  return page(
    "Fill a frame",
    "Write a sentence with a blank, and see which words your texts make likely there.",
    h(".split", h(".stack", question, results), library),
  );
}

async function discard(name) {
  if (await confirmRemoval(name, DELETED)) await remove("texts", { name });
}

function filler({ trained, learned }) {
  const state = learned
    ? "It has been trained on these texts."
    : trained
      ? "It was trained before the texts changed."
      : "For now it only counts neighbouring words. Trained, it reads the whole sentence and learns agreement, which takes some minutes.";
  const train = button("Train the filler", () => startJob("filler", "filler"), "", {
    disabled: isRunning("filler"),
  });
  return [h("h2", "Filler"), h("p", state), !learned && train];
}

function ranking(fills) {
  const share = (score) =>
    score < Math.log(0.001) ? "under 0.1%" : `${(100 * Math.exp(score)).toFixed(1)}%`;
  const rows = fills.map(({ word, score, tags, status }, i) => [
    h("small", `${i + 1}`),
    formView({ text: word, status }),
    tags.map((own) => [tagsView(own), " "]),
    score === null
      ? h("small", "unknown letters")
      : h(".share", h("progress", { value: Math.exp(score - fills[0].score) }), h("small", share(score))),
  ]);
  return [
    listing(["", "Word", "", "Probability"], rows),
    h("small", "A probability is not a judgment of grammar. For that, make a survey."),
  ];
}
