// The messages below the header. Each stays until it is closed or no longer true.

const shown = new Map();

/** Show a message in place of any other on that topic, with a button for each of `actions`. */
export function alert(topic, text, actions = { Close: () => withdraw(topic) }) {
  withdraw(topic);
  const box = document.createElement("div");
  box.append(Object.assign(document.createElement("p"), { textContent: text }));
  for (const [textContent, onclick] of Object.entries(actions)) {
    box.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
  shown.set(topic, box);
  document.getElementById("alerts").append(box);
}

export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function report(error) {
  if (!error.status) console.error(error);
  alert("error", error.message);
}
