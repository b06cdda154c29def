// Asking for something in a modal dialog.

import { button, form, h } from "./dom.js";

/** Show some fields. Resolves to true when the user presses the button called `action`, and else to false. */
export function dialog(title, action, ...fields) {
  const buttons = h(
    ".actions",
    h("button.primary", action),
    button("Cancel", () => box.close()),
  );
  const box = h(
    "dialog",
    { "aria-label": title },
    form(".stack", () => box.close("yes"), h("h2", title), fields, buttons),
  );
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    }),
  );
}

/** Ask whether to remove something. `fate` says what becomes of it. */
export const confirmRemoval = (name, fate) =>
  dialog("Remove it?", "Remove", h("p", h("b", h("bdi", name))), h("p", fate));
export const DELETED = "The project’s copy will be deleted.";
export const SET_ASIDE = "It will be moved to the folder “removed” in the project.";
