const $ = (id) => document.getElementById(id);
const { words, cells } = JSON.parse($("data").textContent);
const AT_ONCE = 50;
const wide = matchMedia("(min-width: 48rem)");

// Accents, tone marks, tone letters, tone numbers, length marks and glottal stops.
const MARKS = /[\p{Diacritic}\p{Script=Inherited}\p{Cf}\ua700-\ua721\u0640\d⁰¹²³⁴-⁻₀-₉ᐟ:'‘’ʔꞌ]/gu;
// Letters that a phone's keyboard may lack, each before the one that is typed for it.
const PLAIN = new Map("ɛe əe ǝe ɔo øo ɑa ɨi ɪi ɩi ıi ʉu ʊu ŋn ɲn ɓb ɗd đd ɖd ƙk ƴy łl ħh ɡg ςσ".split(" ").map((pair) => [...pair]));
const SPECIAL = new RegExp(`[${[...PLAIN.keys()].join("")}]`, "g");

const exact = (text) => text.toLowerCase().normalize("NFC");
const loose = (text) =>
  text.normalize("NFD").toLowerCase().replace(MARKS, "").normalize("NFKD")
    .replace(SPECIAL, (letter) => PLAIN.get(letter));

// A word's texts are one string with a line for each, so a search is one scan of it and not one for each form.
const indexes = new Map([[exact, []], [loose, []]]);
function lines(number, spell) {
  const { lemma, gloss, forms } = words[number];
  const texts = () => [lemma, gloss, ...forms].map((text) => text.replaceAll("\n", " "));
  return (indexes.get(spell)[number] ??= `\n${spell(texts().join("\n"))}\n`);
}

// Return the ways that a query may match, best first: as a whole, at the start of a word, or anywhere.
function patterns(query) {
  const both = [[exact, exact(query)], [loose, loose(query).trim()]].filter(([, text]) => text);
  const around = (before, after) => both.map(([spell, text]) => [spell, before + text + after]);
  return [...around("\n", "\n"), ...around("\n", ""), ...around(" ", ""), ...around("", "")];
}

// Return how well a word matches, and in which form. That is negative for the lemma and the gloss.
function match(number, ways) {
  for (const [rank, [spell, pattern]] of ways.entries()) {
    const text = lines(number, spell), at = text.indexOf(pattern);
    if (at < 0) continue;
    const form = text.slice(0, at + 1).split("\n").length - 4;
    return { number, form, rank: 2 * rank + (form >= 0), spell, pattern };
  }
}

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}
const text = (content, className) => element("bdi", className, content);

function marked(word, form) {
  const mark = $("marks").content.children[word.statuses[form] - 1];
  return element("p", "", text(word.forms[form], "form"), mark?.cloneNode(true) ?? "");
}

let results = [];

function search() {
  const query = $("search").value.trim().replace(/\s+/g, " "), ways = patterns(query);
  results = words.map((_, number) => (query ? match(number, ways) : { number, form: -1, rank: 0 })).filter(Boolean);
  results.sort((one, other) => one.rank - other.rank);
  $("results").replaceChildren();
  $("nothing").hidden = results.length > 0;
  $("index").scrollTop = 0;
  listMore();
}

function listMore() {
  const listed = $("results").children.length;
  for (const { number, form } of results.slice(listed, listed + AT_ONCE)) {
    const word = words[number];
    const link = element("a", "", element("b", "", text(word.lemma)), text(word.gloss, "soft"));
    link.href = `#${number + 1}`;
    if (form >= 0) {
      link.append(marked(word, form));
      link.lastChild.append(element("span", "soft", ...cells[word.cells[form]].flatMap((label) => [text(label), " "])));
    }
    $("results").append(element("li", "", link));
  }
  $("more").hidden = listed + AT_ONCE >= results.length;
}

function showWord(number) {
  const word = words[number], found = results.find((result) => result.number === number);
  const isFound = (form) => found?.form >= 0 && `\n${found.spell(word.forms[form])}\n`.includes(found.pattern);
  const tables = new Map(), rows = new Map();
  for (const [form, cell] of word.cells.entries()) {
    const [section, label] = cells[cell];
    if (!tables.has(section)) {
      tables.set(section, element("table", "", section ? element("caption", "", text(section)) : ""));
    }
    if (!rows.has(cell)) {
      rows.set(cell, element("tr", "", element("th", "", text(label)), element("td")));
      tables.get(section).append(rows.get(cell));
    }
    rows.get(cell).lastChild.append(marked(word, form));
    if (isFound(form)) rows.get(cell).className = "found";
  }
  $("lemma").textContent = word.lemma;
  $("gloss").textContent = word.gloss;
  $("guesses").hidden = !/[^0]/.test(word.statuses);
  $("sections").replaceChildren(...[...tables.values()].map((table) => element("section", "", table)));
}

// The word is in the address, so that the phone's back button returns to the list.
function navigate() {
  const number = Number(location.hash.slice(1)) - 1, isReading = number in words;
  const last = $("results").querySelector("[aria-current]");
  last?.removeAttribute("aria-current");
  document.body.classList.toggle("reading", isReading);
  $("word").hidden = !isReading && !wide.matches;
  showWord(isReading ? number : 0);
  if (!isReading) return last?.focus();
  $("results").querySelector(`[href="#${number + 1}"]`)?.setAttribute("aria-current", "true");
  scrollTo(0, 0);
  $("word").querySelector(".found")?.scrollIntoView({ block: "center" });
  if (!wide.matches) $("word").querySelector("h2").focus({ preventScroll: true });
}

$("search").oninput = search;
$("search").onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) $("results").querySelector("a")?.click();
};
$("results").onclick = (event) => {
  if (event.target.closest("a")?.hash === location.hash) navigate();
};
$("more").onclick = listMore;
onhashchange = wide.onchange = navigate;
search();
navigate();

// Prepare for the first search a little at a time, while the reader is still looking at the page.
(function prepare(start) {
  for (let number = start; number < Math.min(start + AT_ONCE, words.length); number++) {
    for (const spell of indexes.keys()) lines(number, spell);
  }
  if (start < words.length) setTimeout(prepare, 0, start + AT_ONCE);
})(0);
