const $ = (id) => document.getElementById(id);
const survey = JSON.parse($("data").textContent);
const items = [...survey.practice, ...survey.items];
const WELCOME = -1, END = items.length;
const radios = [...document.getElementsByName("rating")];

// Each answer is stored under a key of its own, so that two tabs or two speakers never undo each other's.
const unkept = new Map();

function keep(path, value) {
  const key = JSON.stringify([survey.id, ...path]);
  try {
    localStorage.setItem(key, value);
    unkept.delete(key);
  } catch {
    unkept.set(key, String(value));
    $("not-kept").hidden = false;
  }
}

function kept(path) {
  const key = JSON.stringify([survey.id, ...path]);
  try {
    return unkept.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

let speaker = kept(["speaker"]);
let at = WELCOME;
const own = (...path) => [speaker.toLowerCase(), ...path];
const rating = ([name]) => kept(own(name, "rating"));
const comment = ([name]) => kept(own(name, "comment"));

function digits(number) {
  try {
    return number.toLocaleString(document.documentElement.lang || "en");
  } catch {
    return String(number);
  }
}
const outOf = (part, whole) => `${digits(part)} / ${digits(whole)}`;

function show(place) {
  at = place;
  const screen = $(at === WELCOME ? "welcome" : at === END ? "end" : "question");
  for (const other of document.querySelector("main").children) other.hidden = other !== screen;
  if (at === WELCOME) showWelcome();
  else {
    keep(own("at"), at);
    if (at === END) showEnd();
    else showQuestion();
  }
  scrollTo(0, 0);
  screen.querySelector("h1").focus({ preventScroll: true });
}

function showWelcome() {
  $("speaker").value = speaker;
  $("start").disabled = !speaker;
}

function showQuestion() {
  const isPractice = at < survey.practice.length;
  const group = isPractice ? survey.practice : survey.items;
  const number = group.indexOf(items[at]) + 1;
  $("practice").hidden = !isPractice;
  $("place").textContent = outOf(number, group.length);
  $("progress").value = number / group.length;
  $("sentence").textContent = items[at][1];
  $("comment").value = comment(items[at]);
  showRating();
}

function showRating() {
  const given = rating(items[at]);
  for (const radio of radios) radio.checked = radio.value === given;
  $("next").textContent = $("next").dataset[given ? "rated" : "unrated"];
  $("next").classList.toggle("main", Boolean(given));
}

function showEnd() {
  $("code").textContent = speaker;
  $("answered").textContent = outOf(survey.items.filter(rating).length, survey.items.length);
  $("text").value = answers();
  $("copied").hidden = true;
}

// The answers are a sheet like any other, in which no text can become a formula.
function answers() {
  const guarded = (text) => text.trim().replace(/^'*[=+\-@]/, "'$&");
  const quoted = (text) => (/[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const rows = items.map((item) => [...item, rating(item), comment(item), speaker, survey.scale]);
  return [["item", "sentence", "rating", "comment", "speaker", "scale"], ...rows]
    .map((row) => row.map((cell) => quoted(guarded(cell))).join(",") + "\r\n")
    .join("");
}

$("speaker").oninput = () => ($("start").disabled = !$("speaker").value.trim());
$("welcome").onsubmit = (event) => {
  event.preventDefault();
  speaker = $("speaker").value.trim().normalize();
  keep(["speaker"], speaker);
  show(Number(kept(own("at"))));
};

for (const radio of radios) {
  radio.nextElementSibling.textContent = digits(Number(radio.value));
  radio.onchange = () => {
    keep(own(items[at][0], "rating"), radio.value);
    showRating();
  };
}
$("comment").oninput = () => keep(own(items[at][0], "comment"), $("comment").value);
$("question").onsubmit = (event) => {
  event.preventDefault();
  show(at + 1);
};
$("back").onclick = () => show(at - 1);
$("finish").onclick = () => show(END);

$("save").onclick = () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", answers()], { type: "text/csv" }));
  link.download = `${survey.name}-${speaker}.csv`;
  link.click();
};
$("copy").onclick = () => {
  $("text").select();
  $("copied").hidden = !document.execCommand("copy"); // navigator.clipboard is absent from some local files
};
$("return").onclick = () => {
  const unrated = survey.items.find((item) => !rating(item));
  show(unrated ? items.indexOf(unrated) : END - 1);
};
$("another").onclick = () => {
  keep(["speaker"], (speaker = ""));
  show(WELCOME);
};

show(speaker ? Number(kept(own("at"))) : WELCOME);
