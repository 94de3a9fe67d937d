// Scrolls the source of a replay: to the line to edit when the page opens, to a quoted line when its
// link is followed, and to the line that runs as the player shows and hides the lines' marks.

const source = /** @type {HTMLElement} */ (document.querySelector("#source"));
const links = [...document.querySelectorAll("#quotes a")];

/** @param {Element | undefined} link */
const linkedLine = (link) => document.getElementById(link?.getAttribute("href")?.slice(1) ?? "");

/**
 * Returns how far a line is below the top of the source. The line that runs sticks to an edge when it
 * would be out of view, so the place is taken from the element before it.
 * @param {HTMLElement} line
 */
function topOf(line) {
  const isStuck = line.classList.contains("running");
  const before = /** @type {HTMLElement} */ (line.previousElementSibling);
  return isStuck ? before.offsetTop + before.offsetHeight : line.offsetTop;
}

/**
 * Scrolls a line to the middle of the source. The page itself stays where it is.
 * @param {HTMLElement} line
 */
function centre(line) {
  const room = Math.max(0, source.clientHeight - line.offsetHeight);
  source.scrollTop = topOf(line) - room / 2;
}

/** @param {HTMLElement} line */
function isWellInView(line) {
  const above = topOf(line) - source.scrollTop;
  return above >= line.offsetHeight && above + 2 * line.offsetHeight <= source.clientHeight;
}

/**
 * Marks a quoted line, and brings it into view.
 * @param {HTMLElement | null} line
 */
function choose(line) {
  source.querySelector(".chosen")?.classList.remove("chosen");
  line?.classList.add("chosen");
  if (line) centre(line);
}

for (const link of links) {
  link.addEventListener("click", (event) => {
    // The address is kept for the step.
    event.preventDefault();
    choose(linkedLine(link));
    source.scrollIntoView({ block: "nearest" });
  });
}

/** The step that goes wrong, counted from 1 as the player shows it. */
const stopStep = Number(document.querySelector("main")?.dataset.stop) + 1;
/** The step that shows, as its counter words it. There is none until the player has started. */
let shownStep = "";

/** Shows the line to edit if the page opens at the wrong step, and else the line that runs. */
function follow() {
  const step = document.querySelector(".position")?.textContent ?? "";
  if (step === shownStep) return;
  const opensAtStop = !shownStep && Number.parseInt(step, 10) === stopStep;
  shownStep = step;
  const running = source.querySelector('.now:not([style*="none"])')?.parentElement;
  source.querySelector(".running")?.classList.remove("running");
  running?.classList.add("running");
  if (opensAtStop && links[0]) choose(linkedLine(links[0]));
  else if (running && !isWellInView(running)) centre(running);
}

const controls = /** @type {HTMLElement} */ (document.querySelector("#controls"));
new MutationObserver(follow).observe(controls, { subtree: true, childList: true });
