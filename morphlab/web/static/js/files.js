// Choosing files, with a dialog or by dropping them.

import { alert } from "./alerts.js";
import { busy, h } from "./dom.js";

/** Make a place to drop files, with a button that chooses them. `take` is called with each. */
export function dropZone(label, hint, take, multiple = false) {
  const takeAll = (files) =>
    busy(zone, async () => {
      const faults = [];
      for (const file of files.slice(0, multiple ? undefined : 1))
        await take(file).catch((error) => faults.push(error.message));
      if (faults.length) alert("error", faults.join("\n"));
    });
  const onchange = () => {
    takeAll([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", multiple, onchange });
  const ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  const ondragleave = () => zone.classList.remove("over");
  const ondrop = (event) => {
    event.preventDefault();
    ondragleave();
    takeAll([...event.dataTransfer.files]);
  };
  const zone = h(
    "label.drop",
    { ondragover, ondragleave, ondrop },
    input,
    h("span.button.primary", label),
    h("small", hint),
  );
  return zone;
}
