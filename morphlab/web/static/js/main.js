// The frame of the page. The address names a screen and a table, as in #check/1a2b3c4d.
// A screen is a module whose `render({ table, signal, go, place })` returns its element.

import { showAccuracy } from "./accuracy.js";
import { report, withdraw } from "./alerts.js";
import { fill, h, waiting } from "./dom.js";
import { get } from "./server.js";
import { watch } from "./status.js";
import { Table } from "./table.js";

const SCREENS = {
  start: "Start",
  paradigms: "Paradigms",
  check: "Check",
  ask: "Ask",
  lookup: "Look up",
  frames: "Frames",
  surveys: "Surveys",
  share: "Share",
};
const WITHOUT_TABLE = ["start", "frames", "surveys"];

let table = null;
let leaving = new AbortController();

/** Go to a screen, perhaps of another table, and perhaps to a place in its grid. */
function go(screen, id = table?.id ?? "", place = []) {
  location.hash = [screen, id, ...place].join("/");
}

async function show() {
  const [asked, id, ...place] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(SCREENS, asked) && (id || WITHOUT_TABLE.includes(asked)) ? asked : "start";
  const main = document.querySelector("main");
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  showTabs(name, id);
  document.getElementById("accuracy").hidden = name === "start";
  fill(main, waiting("Opening…"));
  try {
    const [screen, opened] = await Promise.all([
      import(`./screens/${name}.js`),
      id === table?.id ? table : id ? Table.open(id) : null,
    ]);
    if (signal.aborted) return;
    if (opened !== table) adopt(opened);
    document.title = [SCREENS[name], table?.name, "morphlab"].filter(Boolean).join(" · ");
    const element = await screen.render({ table, signal, go, place: place.map(Number) });
    if (!signal.aborted) fill(main, element).querySelector("[data-focus]")?.focus();
  } catch (error) {
    if (signal.aborted) return;
    fill(main);
    if (id && id !== table?.id) {
      history.replaceState(null, "", "#start/");
      await show();
    }
    report(error);
  }
}

function adopt(opened) {
  table?.guesses.close();
  table = opened;
  withdraw("outdated");
  table?.addEventListener("change", () => showAccuracy(table));
  showAccuracy(table);
}

function showTabs(current, id = "") {
  const tabs = Object.entries(SCREENS).map(([name, label]) => {
    const href = (id || WITHOUT_TABLE.includes(name)) && `#${name}/${id}`;
    // A file's preview has the address of Start, so the link alone would not leave it.
    const onclick = () => name === "start" && href === location.hash && show();
    return h(
      "a",
      { href, onclick, "aria-current": name === current && "page", title: !href && "Open a table first" },
      label,
    );
  });
  fill(document.querySelector("nav"), tabs);
}

addEventListener("hashchange", () => {
  withdraw("error");
  show();
});
addEventListener("beforeunload", (event) => table?.writing && event.preventDefault());
watch(() => table);
if (!location.hash) {
  const { tables } = await get("project");
  if (tables.length) history.replaceState(null, "", `#paradigms/${tables[0].id}`);
}
show();
