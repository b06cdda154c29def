// How a file was understood, with the controls that correct it.

import { busy, button, field, fill, h, listing, notes, page, select } from "../dom.js";
import { post, upload } from "../server.js";
import { count, tagsView, vernacular } from "../words.js";

const FORMATS = {
  long: "a list with a row for each form",
  grid: "a grid with a row for each lemma",
  columns: "a grid with a column for each lemma",
  blocks: "a block for each lemma",
  "CoNLL-U": "a CoNLL-U treebank",
  FLEx: "FLEx interlinear text",
};
const ROLES = Object.entries({
  ignored: "Not used",
  lemma: "Lemma",
  tags: "Tags",
  form: "Form",
  analysis: "Lemma and tags",
  status: "Status",
  note: "Note",
});
const ENCODINGS = Object.entries({
  "": "Unicode",
  cp1252: "Western (Windows)",
  mac_roman: "Western (Mac)",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1254: "Turkish",
  cp1258: "Vietnamese",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp874: "Thai",
  gb18030: "Chinese",
  cp932: "Japanese",
  cp949: "Korean",
});
const MARKERS = {
  gap: "Marks for a gap",
  none: "Marks for “no such form”",
  variants: "Marks between variants",
};

/** Return the page for a file. `open` is called with the new table's id, and `back` if the user gives up. */
export async function preview(file, usualMarkers, open, back) {
  const [options, result, roles] = [{}, h(".stack"), h("")];
  let reading;
  const reread = () =>
    (reading = (reading ?? Promise.resolve()).then(() =>
      busy(result, async () => {
        draft = await upload("drafts", file, { options: JSON.stringify(options) });
        show();
      }),
    ));
  const setter = (name, parse) => (event) => {
    options[name] = parse(event.target.value);
    reread();
  };
  const keep = button(
    "Use this table",
    async () => {
      await reading;
      if (draft.error) return;
      await post(`drafts/${draft.id}`);
      open(draft.id);
    },
    ".primary",
  );
  const marks = (text) =>
    text
      .split(/\s+/)
      .filter(Boolean)
      .map((mark) => (mark === "~" ? " ~ " : mark));
  const settings = h(
    ".row",
    field("Encoding", select(ENCODINGS, "", { onchange: setter("encoding", (name) => name || null) })),
    Object.entries(MARKERS).map(([name, label]) => {
      const value = usualMarkers[name].map((mark) => mark.trim()).join(" ");
      return field(label, h("input", { value, spellcheck: "false", onchange: setter(name, marks) }));
    }),
  );
  const corrections = h("details.card", h("summary", "Correct how it is read"), settings, roles);

  function show() {
    keep.disabled = Boolean(draft.error);
    corrections.open ||= keep.disabled;
    fill(result, draft.error ? h("p.problem", draft.error) : understood(draft));
    if (!options.columns)
      fill(
        roles,
        draft.head.length > 0 &&
          columnRoles(draft, (chosen) => {
            options.columns = chosen;
            reread();
          }),
      );
  }

  let draft = await upload("drafts", file, { options: "{}" });
  show();
  return page(
    h("bdi", file.name),
    "This is how morphlab understands the file.",
    result,
    h(".actions", keep, button("Back", back)),
    corrections,
  );
}

function understood({ format, sheet, counts, tags, rows, notes: said }) {
  const { lemmas, cells, forms = 0, gaps = 0 } = counts;
  const figure = (n, name) => h("", h("b", n.toLocaleString("en")), count(n, name).replace(/^\S+/, ""));
  return [
    h("p", sheet ? `The sheet “${sheet}” was read as ` : "It was read as ", h("b", FORMATS[format]), "."),
    h(
      ".figures",
      figure(lemmas, "lemma"),
      figure(cells, "column"),
      figure(forms, "known cell"),
      figure(gaps, "gap"),
    ),
    listing(
      ["Lemma", ...tags.map(tagsView)],
      rows.map((row) => row.map((text) => vernacular(text))),
    ),
    notes(said),
  ];
}

function columnRoles({ head, fields = [] }, choose) {
  const width = Math.max(...head.map((row) => row.length));
  const onchange = () => choose(menus.map((menu) => menu.value));
  const menus = Array.from({ length: width }, (_, i) =>
    select(ROLES, fields[i] === "feature" ? "tags" : fields[i], {
      onchange,
      "aria-label": `Column ${i + 1}`,
    }),
  );
  return h(
    ".stack",
    h("p", "If the file has a row for each form, say what each column holds. Several may hold tags."),
    listing(
      menus,
      head.map((row) => row.map((text) => vernacular(text))),
    ),
  );
}
