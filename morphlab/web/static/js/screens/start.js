// Start: open a file, a table of the project, an empty grid or the example.

import { confirmRemoval, dialog, SET_ASIDE } from "../dialog.js";
import { busy, button, field, fill, h, lines, page, textInput } from "../dom.js";
import { dropZone } from "../files.js";
import { get, post, remove } from "../server.js";
import { FIRST_CELL, HEADER, LEMMA } from "../table.js";
import { preview } from "./preview.js";

export async function render({ table, signal, go }) {
  const project = await get("project");
  const screen = h("");
  const open = (id) => go("paradigms", id);
  const read = async (file) =>
    fill(screen, await preview(file, project.markers, open, () => fill(screen, home)));
  const hint =
    "or drop it here, or paste cells from a spreadsheet. Excel, CSV, TSV, FLEx and CoNLL-U are read. Your file is never changed.";
  const zone = dropZone("Open a table", hint, read);
  const way = (title, text, control) => h(".card", h("h2", title), h("p", text), control);
  const home = page(
    "Complete your paradigms",
    "Give morphlab the forms that you have. It guesses the others, finds likely slips, and tells you what to ask next. Nothing leaves this computer.",
    zone,
    h(
      ".cards",
      way(
        "Try it first",
        "Thirty Turkish verbs, half filled in, with two slips to find.",
        button("Open the example", async () => open(await post("example"))),
      ),
      way(
        "Nothing written down yet",
        "Name some lemmas and cells, and type forms as you hear them.",
        button("Start an empty grid", () => startEmpty(open)),
      ),
    ),
    project.tables.length > 0 && [
      h("h2", "Your tables"),
      h(
        "ul.tables",
        project.tables.map((one) => listed(one, table)),
      ),
    ],
    h("p.aside", "Your work is saved as you go, in ", h("code", project.folder)),
  );
  const onPaste = ({ clipboardData, target }) => {
    const text = clipboardData.getData("text/plain");
    if (home.isConnected && !target.closest("dialog") && text.includes("\t")) {
      busy(zone, () => read(new File([text], "Pasted table.tsv")));
    }
  };
  document.addEventListener("paste", onPaste, { signal });
  return fill(screen, home);
}

function listed({ id, name, changed }, current) {
  const when = new Date(1000 * changed).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const discard = async () => {
    if (!(await confirmRemoval(name, SET_ASIDE))) return;
    await remove(`tables/${id}`);
    history.replaceState(null, "", `#start/${current && current.id !== id ? current.id : ""}`);
    location.reload();
  };
  return h(
    "li",
    h(
      "a",
      { href: `#paradigms/${id}` },
      h("bdi", name),
      h("small", id === current?.id && "Open now · ", when),
    ),
    button("Remove", discard, ".quiet"),
  );
}

async function startEmpty(open) {
  const name = h("input", { required: true, value: "Verbs", dir: "auto" });
  const lemmas = textInput({ rows: 6, placeholder: "cantar\nmirar" }, "textarea");
  const cells = h("textarea", { rows: 6, placeholder: "PRS.1SG\nPRS.2SG\nPST.1SG", spellcheck: "false" });
  const lists = h(
    ".pair",
    field("Lemmas, one on each line", lemmas),
    field("Cells, one on each line", cells),
  );
  if (
    !(await dialog(
      "A new table",
      "Create",
      field("Name", name),
      lists,
      h("small", "You can add more at any time."),
    ))
  )
    return;
  const id = await post("empty", { name: name.value });
  const edits = [
    ...[...new Set(lines(cells.value))].map((text, i) => ({ row: HEADER, column: FIRST_CELL + i, text })),
    ...lines(lemmas.value).map((text, i) => ({ row: HEADER + 1 + i, column: LEMMA, text })),
  ];
  await post(`tables/${id}/edits`, { revision: 0, edits });
  open(id);
}
