// How forms, lemmas and numbers are shown everywhere.

import { h } from "./dom.js";

export const MARKS = { predicted: "≈", doubtful: "≈?" };
export const STATUSES = {
  attested: "Attested",
  confirmed: "Attested",
  conflict: "Attested, in rows that disagree",
  accepted: "Accepted guess",
  predicted: "Guess",
  doubtful: "Doubtful guess",
  none: "No such form",
  gap: "No guess yet",
  outside: "Outside this lemma's word class",
  saving: "Saving",
  new: "Guess at a new lemma",
};

export const vernacular = (...text) => h("bdi.vernacular", text);
export const tagsView = (tags) => h("bdi.tags", breakable(tags));
export const breakable = (tags) => tags.replace(/[;|.]/g, "$&\u200b");

export const formView = ({ text, status }) =>
  h(`span.form.${status}`, { dir: "auto" }, MARKS[status] && h("span.mark", MARKS[status]), text);

export function lemmaView(table, row, withGloss = true) {
  const homonym = table.homonyms.get(row);
  const gloss = withGloss && table.gloss(row);
  return h(
    "span.lemma",
    vernacular(table.lemmas.get(row)),
    homonym && h("sub", `${homonym}`),
    gloss && h("bdi.gloss", `‘${gloss}’`),
  );
}

export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

/** Rounds down, so that no guess shows as certain and no doubtful one as 90%. */
export const chance = (share) => `${Math.min(99, Math.floor(100 * share))}%`;

/** Drops case and accents, and puts raised letters and numbers on the line, for searching. */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();
