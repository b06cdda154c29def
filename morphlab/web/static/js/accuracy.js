// The measured accuracy, which stays in the header on every screen.

import { fill, h } from "./dom.js";
import { count } from "./words.js";

const share = (part, whole) => `${Math.floor((100 * part) / whole)}%`;

export function showAccuracy(table) {
  const box = document.getElementById("accuracy");
  const { analogy, network } = table?.guesses.records ?? {};
  const record = network?.hidden ? network : analogy;
  box.title = "";
  if (!table) return fill(box);
  if (!table.guesses.records) return fill(box, h("small", "Measuring the accuracy…"));
  if (!record?.hidden) return fill(box, h("small", "Too few forms yet to measure the accuracy"));
  const { hidden, right, sure, sure_and_right: sureAndRight } = record;
  const method = record === network ? "with the network" : "by analogy";
  box.title = `Some attested forms were hidden and guessed ${method}. Accepted guesses are not counted.`;
  if (record === network && analogy?.hidden)
    box.title += ` Analogy alone: ${share(analogy.right, analogy.hidden)}.`;
  const detail = sure ? `${share(sureAndRight, sure)} when not doubtful` : "all were doubtful";
  fill(
    box,
    h("span", h("b", `${share(right, hidden)} right`), ` on ${count(hidden, "hidden form")}`),
    h("small", `${detail}, ${method}`),
  );
}
