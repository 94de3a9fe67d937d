// The report's filter. It is kept in the history, so that Back and a reload bring it back.

/** @typedef {{ search: string, failuresOnly: boolean }} Filter */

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

/**
 * One spelling for the ways to type a thing: `José, N = 3, hole 5, 2` is `jose, n=3, hole=5,2`.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("×", "x")
    .replace(/\bn\s*=\s*(\d+),?/g, "n=$1 ")
    .replace(/\bhole[\s=(]*(\d+)[\s,]+(\d+)\)?/g, "hole=$1,$2");
}

const entries = [...document.querySelectorAll("article")].map((article) => {
  const group = article.closest("section");
  const { verdict, kind } = article.dataset;
  const parts = [...article.querySelectorAll("h3, p, pre")].map((part) => part.textContent);
  const heading = group?.querySelector("h2")?.childNodes[1]?.textContent;
  const text = fold([heading, kind, ...parts].join(" "));
  return { article, text, verdict, result: group?.className };
});

/**
 * @param {string} word
 * @returns {(entry: (typeof entries)[number]) => boolean}
 */
function matcher(word) {
  // These are also parts of other words: `invalid`, `passed by value`.
  if (["pass", "fail", "valid"].includes(word)) {
    return (entry) => word === entry.result || word === entry.verdict;
  }
  // `5,2` is not in `15,2`, nor `n=1` in `n=10`.
  if (/^(n=\d+|(hole=)?\d+,\d+)$/.test(word)) {
    const whole = new RegExp(`(?<!\\d)${word}(?!\\d)`);
    return (entry) => whole.test(entry.text);
  }
  return (entry) => entry.text.includes(word);
}

/** @returns {Filter} */
function current() {
  return { search: searchBox.value, failuresOnly: failuresBox.checked };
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

/** @param {Filter} filter */
function apply({ search, failuresOnly }) {
  if (searchBox.value !== search) searchBox.value = search;
  failuresBox.checked = failuresOnly;
  const words = fold(search).match(/[^\s,;]+(,\d+)*/g) ?? [];
  const tests = [...words, ...(failuresOnly ? ["fail"] : [])].map(matcher);
  for (const entry of entries) entry.article.hidden = !tests.every((test) => test(entry));
  for (const details of document.querySelectorAll("details")) {
    recount(details);
    details.open = words.length > 0;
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

/** Brings what a link leads to into view, even if it is folded or filtered out. */
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.hidden) apply({ search: "", failuresOnly: false });
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}

// A search is one step in the history, however many keys it took.
let isTyping = false;
form.addEventListener("input", (event) => {
  const isSearch = event.target === searchBox;
  history[isTyping && isSearch ? "replaceState" : "pushState"](current(), "");
  isTyping = isSearch;
  apply(current());
  if (main.getBoundingClientRect().top < 0) scrollBy(0, main.getBoundingClientRect().top);
});
form.addEventListener("submit", (event) => event.preventDefault());
searchBox.addEventListener("change", () => {
  isTyping = false;
});

/** Shows the step of the history that the page is at. One without a filter is new. */
function arrive() {
  isTyping = false;
  /** @type {Filter | null} */
  const filter = history.state;
  apply(filter ?? current());
  if (!filter) reveal();
  history.replaceState(current(), "");
}
addEventListener("popstate", arrive);
form.hidden = false;
arrive();
