// The report's filter, its folds and the run that is picked on a map. They are kept in the history,
// so that Back and a reload bring them back.

/** @typedef {{ search: string, failuresOnly: boolean, open: boolean[] }} View */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function element(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the report has no ${selector}`);
  return found;
}

const main = element("main", HTMLElement);
const form = element("form", HTMLFormElement);
const searchBox = element("[type=search]", HTMLInputElement);
const failuresBox = element("[type=checkbox]", HTMLInputElement);
const showing = element("#showing", HTMLElement);
const folds = [...document.querySelectorAll("details")];
// Without their ids, the browser does not jump to runs by itself, nor open their folds.
/** @type {Map<string, Element>} */
const runs = new Map();
for (const run of document.querySelectorAll("article[id]")) {
  runs.set(`#${run.id}`, run);
  run.removeAttribute("id");
}
const picked = Object.assign(document.createElement("div"), { id: "picked" });

/**
 * Letters that are no base letter with an accent.
 * @type {Record<string, string>}
 */
const PLAIN = {
  ł: "l",
  ø: "o",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/**
 * One spelling for the ways to type a thing, with a space on each side of a word:
 * `Łucja O’Brien, N = 3, hole 5, 2` is ` lucja obrien n=3 hole 5,2 `.
 * @param {string} text
 */
function spell(text) {
  const words = text
    .replace(/['‘’ʻʼ`´]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^ -~]/g, (letter) => (letter === "×" ? "x" : (PLAIN[letter] ?? letter)))
    .replace(/\bn\s*=\s*(\d+)/g, "n=$1 ")
    .replace(/\bhole[\s=(]*(\d+)[\s,]+(\d+)/g, "hole $1,$2")
    // The number after `n=` is no row.
    .replace(/(^|[^=\d])(\d+)\s*,\s*(\d+)/g, "$1$2,$3")
    .replace(/(\d)\s*x\s*(\d)/g, "$1x$2")
    .match(/(?:n|score)=\d+(?:\.\d+)?|\d+,\d+|[\p{L}\p{N}]+/gu);
  return ` ${words?.join(" ") ?? ""} `;
}

const entries = [...document.querySelectorAll("article")].map((article) => {
  const group = article.closest("section");
  const { verdict, kind, keywords } = article.dataset;
  const parts = [...article.querySelectorAll("p, pre")].map((part) => part.textContent);
  const heading = group?.querySelector("h2")?.childNodes[1]?.textContent;
  return {
    article,
    name: spell(article.querySelector("h3")?.textContent ?? ""),
    text: spell([heading, kind, ...parts].join(" ")),
    keywords: keywords?.split(" ") ?? [],
    // A section's first class is `pass`, `fail` or `review`.
    tags: [verdict, group?.classList[0]],
  };
});

/**
 * A word is taken in the first sense that finds something, so `Li` finds Li, and neither Alice nor
 * each "line".
 * @param {string} word
 * @returns {(entry: (typeof entries)[number]) => boolean}
 */
function matcher(word) {
  // These are also words of the messages: `a valid tiling`, `pass it by reference`.
  const tag = word.match(/^(pass|fail|review|valid)(s|es|ed|ing|ures?)?$/)?.[1];
  if (tag) return ({ tags }) => tags.includes(tag);
  // `5,2` is not in `15,2`, nor `n=1` in `n=10`. And `2x2` is a board, not a block in a message.
  if (/[=,]|^\d+x\d+$/.test(word)) {
    return ({ name, keywords }) => name.includes(` ${word} `) || keywords.includes(word);
  }
  /** @type {ReturnType<typeof matcher>[]} */
  const senses = [
    ({ name }) => name.includes(` ${word}`),
    ({ text }) => text.includes(` ${word} `),
    ({ name }) => name.includes(word),
  ];
  return senses.find((sense) => entries.some(sense)) ?? (() => false);
}

/** @returns {View} */
function current() {
  const open = folds.map((fold) => fold.open);
  return { search: searchBox.value, failuresOnly: failuresBox.checked, open };
}

/**
 * Counts a part's entries that match, and hides it if there are none.
 * @param {HTMLElement} part
 * @param {HTMLElement} holder
 */
function recount(part, holder = part) {
  const count = holder.querySelectorAll("article:not([hidden])").length;
  element("output", HTMLOutputElement, part).value = String(count);
  part.hidden = count === 0;
}

/** @param {View} view */
function apply({ search, failuresOnly, open }) {
  if (searchBox.value !== search) searchBox.value = search;
  failuresBox.checked = failuresOnly;
  const words = spell(search).match(/\S+/g) ?? [];
  const tests = words.map(matcher);
  if (failuresOnly) tests.push(({ tags }) => !tags.includes("pass"));
  for (const entry of entries) entry.article.hidden = !tests.every((test) => test(entry));
  for (const [index, fold] of folds.entries()) {
    recount(fold);
    fold.open = open[index] ?? false;
  }
  for (const group of document.querySelectorAll("section")) {
    recount(group);
    recount(element(`li:has([href="#${group.id}"])`, HTMLElement), group);
  }

  const count = entries.filter((entry) => !entry.article.hidden).length;
  const terms = [failuresOnly && "failures only", words.length > 0 && `“${search.trim()}”`];
  const filtered = terms.filter(Boolean).join(", ");
  const amount = count === 0 ? "Nothing matches" : `Showing ${count} of ${entries.length}`;
  showing.textContent = filtered ? `${amount}: ${filtered}` : `Showing all ${entries.length}`;
}

/**
 * Shows the run that the address names under its map, so that going from run to run opens no fold
 * and never leaves the map. Returns that map.
 */
function pick() {
  const marks = [...document.querySelectorAll(".maps a")];
  const mark = marks.find((mark) => mark.getAttribute("href") === location.hash);
  const [run, map] = [runs.get(location.hash), mark?.closest("figure")];
  for (const other of marks) other.classList.toggle("picked", other === mark);
  picked.remove();
  if (!run || !map) return undefined;
  picked.className = run.closest("section")?.className ?? "";
  picked.replaceChildren(...run.cloneNode(true).childNodes);
  map.after(picked);
  return map;
}

document.querySelector(".maps")?.addEventListener("click", (event) => {
  const href = /** @type {Element} */ (event.target).closest("svg a")?.getAttribute("href");
  if (!href) return;
  event.preventDefault();
  history.pushState(current(), "", href);
  pick()?.scrollIntoView();
});

document.querySelector(".spread")?.addEventListener("click", (event) => {
  const bar = /** @type {Element} */ (event.target).closest("[data-search]");
  const search = bar?.getAttribute("data-search");
  if (!search) return;
  event.preventDefault();
  const view = { search, failuresOnly: false, open: [] };
  history.pushState(view, "");
  apply(view);
  main.scrollIntoView();
});

/** Brings the group that a new address leads to into view, even if it is filtered out. */
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.hidden) apply({ search: "", failuresOnly: false, open: [] });
  target?.scrollIntoView();
}

// A search is one step in the history, however many keys it took.
let isTyping = false;
form.addEventListener("input", (event) => {
  const isSearch = event.target === searchBox;
  const view = { ...current(), open: folds.map(() => searchBox.value.trim() !== "") };
  history[isTyping && isSearch ? "replaceState" : "pushState"](view, "");
  isTyping = isSearch;
  apply(view);
  if (main.getBoundingClientRect().top < 0) scrollBy(0, main.getBoundingClientRect().top);
});
form.addEventListener("submit", (event) => event.preventDefault());
searchBox.addEventListener("change", () => {
  isTyping = false;
});

// A fold opens after the click.
for (const fold of folds) {
  element("summary", HTMLElement, fold).onclick = () =>
    setTimeout(() => history.replaceState(current(), ""));
}

/** Shows the step of the history that the page is at. One without a view is new. */
function arrive() {
  isTyping = false;
  const isNew = !history.state;
  apply(history.state ?? { ...current(), open: folds.map(() => searchBox.value.trim() !== "") });
  const map = pick();
  if (isNew && map) map.scrollIntoView();
  else if (isNew) reveal();
  history.replaceState(current(), "");
}
addEventListener("popstate", arrive);
form.hidden = false;
arrive();
