// Watching the server: whether it is there, how its jobs are doing, and whether another tab has edited.
// `jobs` announces "change" when a job starts or ends.

import { alert, withdraw } from "./alerts.js";
import { button, fill, h } from "./dom.js";
import { get, post, remove, STOPPED } from "./server.js";

const INTERVAL_MS = 1000;

export const jobs = Object.assign(new EventTarget(), { latest: {} });
export const isRunning = (name) => jobs.latest[name]?.state === "running";

let currentTable;
const meters = new Map();

/** Start watching. `table` returns the table that is open, if any. */
export async function watch(table) {
  currentTable = table;
  for (;;) {
    if (!document.hidden) await poll();
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  }
}

export async function startJob(name, path) {
  await post(path);
  jobs.latest[name] = { state: "running" };
  await poll();
  jobs.dispatchEvent(new Event("change"));
}

async function poll() {
  const table = currentTable();
  const settled = () => table && !table.writing && table.history.revision;
  const revision = settled();
  let status;
  try {
    status = await get("status", table && { table: table.id });
  } catch (error) {
    if (error.status === "stopped") alert("stopped", STOPPED, {});
    return;
  }
  withdraw("stopped");
  if (
    table === currentTable() &&
    Number.isInteger(revision) &&
    revision === settled() &&
    revision !== status.revision
  ) {
    if (!table.isOutdated) {
      const text = "This table was changed in another tab. Nothing can be saved here until you reload.";
      alert("outdated", text, { Reload: () => location.reload() });
    }
    table.isOutdated = true;
  }
  const before = jobs.latest;
  jobs.latest = status.jobs;
  for (const [name, job] of Object.entries(status.jobs)) {
    showProgress(name, job);
    if (job.state === before[name]?.state) continue;
    if (before[name] && job.state === "failed") alert("error", job.error);
    if (before[name] && job.state === "done" && name === table?.id) table.guesses.expire();
    jobs.dispatchEvent(new Event("change"));
  }
}

function showProgress(name, { state, stage, done, total }) {
  if (state !== "running") {
    meters.get(name)?.remove();
    meters.delete(name);
    return;
  }
  if (!meters.has(name)) {
    const cancel = button("Cancel", () => remove(`jobs/${name}`).then(poll), ".quiet");
    meters.set(name, h(".job", h("label", h("span"), h("progress")), cancel));
    document.getElementById("jobs").append(meters.get(name));
  }
  const [label, bar] = meters.get(name).firstChild.children;
  fill(label, `${name === "filler" ? "Filler" : "Network"}: ${stage.toLowerCase()}`);
  if (total) bar.value = done / total;
}
