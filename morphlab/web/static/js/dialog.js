// Asking for something in a modal dialog.

import { button, form, h } from "./dom.js";

/** Show some fields. Resolves to true when the user presses the button called `action`, and else to false. */
export function dialog(title, action, ...fields) {
  const buttons = h(".actions", h("button.primary", action), button("Cancel", () => box.close()));
  const box = h("dialog", { "aria-label": title }, form(".stack", () => box.close("yes"), h("h2", title), fields, buttons));
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    }),
  );
}
