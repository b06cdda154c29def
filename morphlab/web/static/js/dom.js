// Building elements. A string always becomes a text node, so no user's text is ever read as markup.

import { report, withdraw } from "./alerts.js";

const PATIENCE_S = 2;

/** Make an element from a name such as "button.primary". A plain object in second place sets its attributes. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, rest);
}

/** Replace an element's children. Lists are flattened, and what is false or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Do some work, with `element` marked as busy meanwhile. Its error, or none, replaces the last one. */
export async function busy(element, work) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  withdraw("error");
  try {
    await work();
  } catch (error) {
    report(error);
  } finally {
    element.ariaBusy = null;
  }
}

/** Make a button. `kind` is a list of classes, such as ".primary". */
export function button(label, action, kind = "", attributes = {}) {
  const element = h(
    `button${kind}`,
    { type: "button", onclick: () => busy(element, action), ...attributes },
    label,
  );
  return element;
}

/** Make a form that does `action` in place of leaving the page. */
export function form(kind, action, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    busy(element.querySelector("button:not([type])") ?? element, action);
  };
  const element = h(`form${kind}`, { onsubmit }, children);
  return element;
}

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));
export const choice = (control, label, hint) =>
  h("label.choice", control, h("span", label, hint && h("small", hint)));

/** Make an input or textarea for text in the language under study. */
export const textInput = (attributes = {}, tag = "input") =>
  h(`${tag}.vernacular`, {
    dir: "auto",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    ...attributes,
  });

/** Make a menu from pairs of a value and its label. */
export const select = (options, chosen, attributes = {}) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Say what is awaited, and for how long. Work that goes on behind other screens gives its `start`. */
export function waiting(text, start) {
  const since = start ?? Date.now();
  const detail = h("small", { "aria-live": "off" });
  const timer = setInterval(() => {
    const seconds = Math.round((Date.now() - since) / 1000);
    if (seconds < PATIENCE_S) return;
    if (!detail.isConnected) clearInterval(timer);
    fill(detail, `${seconds} seconds so far.`, start && " You can work on another screen meanwhile.");
  }, 500);
  return h("p.waiting", text, detail);
}

export const notes = (texts) =>
  texts.length > 0 &&
  h(
    "ul.notes",
    texts.map((text) => h("li", text)),
  );
export const page = (title, lead, ...children) => h(".page", h("h1", title), h("p.lead", lead), children);

/** Make a table from its headings and its rows, each a list of cells or a finished `tr`. */
export function listing(headings, rows) {
  const body = rows.map((row) =>
    Array.isArray(row)
      ? h(
          "tr",
          row.map((cell) => h("td", cell)),
        )
      : row,
  );
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((heading) => h("th", heading)),
    ),
  );
  return h(".listing", h("table", head, h("tbody", body)));
}
