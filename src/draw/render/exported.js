// Plays the figure of an exported page. `html.rs` puts the imported file in place of the import.

import { Player } from "./player.js";

const [main, figure, controls, list] =
  /** @type {[HTMLElement, HTMLElement, HTMLElement, HTMLElement]} */ (
    ["main", "#figure", "#controls", "#steps"].map((selector) => document.querySelector(selector))
  );
const steps = Array.from(list.querySelectorAll("li"), ({ textContent, dataset }, index) => ({
  caption: textContent,
  frame: Number(dataset.frame ?? index),
  glide: Number(dataset.glide ?? 0),
  rest: dataset.rest ? Number(dataset.rest) : null,
}));

/**
 * How an element differs in one frame from how it is written. `svg/frames.rs` makes these.
 * @typedef {[x: number, y: number, scaleX: number, scaleY: number, opacity: number, fill?: string,
 *   stroke?: string]} Change
 */

/** @type {Change[][]} */
const tracks = JSON.parse(figure.querySelector("metadata")?.textContent ?? "[]");

/** Returns the groups that come, go or move. */
function timedGroups() {
  const elements = /** @type {NodeListOf<SVGElement>} */ (main.querySelectorAll("[data-from]"));
  return Array.from(elements, (element) => ({
    element,
    from: Number(element.dataset.from),
    to: Number(element.dataset.to),
    track: tracks[Number(element.dataset.track)],
  }));
}
let groups = timedGroups();

/**
 * @param {number} step
 * @param {number} progress
 */
function draw(step, progress) {
  const index = Math.min(step, steps.length - 1);
  const [before, rest] = [steps[index - 1]?.frame ?? 0, steps[index]?.frame ?? 0];
  const frame = before + Math.ceil(progress * (rest - before));
  for (const { element, from, to, track } of groups) {
    // In SVG, `display="none"` hides what the last frame lacks.
    element.style.display = from <= frame && frame < to ? "revert" : "none";
    const change = track?.[frame - from];
    if (change) applyChange(element, change);
  }
  return steps;
}

/**
 * @param {SVGElement} group
 * @param {Change} change
 */
function applyChange(group, [x, y, scaleX, scaleY, opacity, fill = "", stroke = ""]) {
  const [originX = 0, originY = 0] = group.dataset.origin?.split(" ").map(Number) ?? [];
  const right = x + originX * (1 - scaleX);
  const down = y + originY * (1 - scaleY);
  group.setAttribute("transform", `matrix(${scaleX} 0 0 ${scaleY} ${right} ${down})`);
  for (const shape of /** @type {Iterable<SVGElement>} */ (group.children)) {
    // Each shape fades by itself, as it does in a GIF.
    Object.assign(shape.style, { opacity, fill });
    const width = shape.getAttribute("stroke-width");
    // An outline keeps its width while its shape is scaled.
    if (width) Object.assign(shape.style, { stroke, strokeWidth: Number(width) / scaleX });
  }
}

/** Cuts the board and its tree apart, so that the style can stack them on an upright screen. */
function cutApart() {
  const whole = figure.querySelector("svg");
  const boxes = figure.dataset.panels?.split(",") ?? [];
  if (!upright.matches || !whole || boxes.length !== 2 || figure.querySelector(".panels")) return;
  const panels = Object.assign(document.createElement("div"), { className: "panels" });
  for (const [index, box] of boxes.entries()) {
    const [left = 0, top = 0, width = 1, height = 1] = box.split(" ").map(Number);
    // Outlines reach a little beyond a board.
    const rim = height / 60;
    const panel = panels.appendChild(/** @type {SVGSVGElement} */ (whole.cloneNode(true)));
    const view = [left - rim, top - rim, width + 2 * rim, height + 2 * rim];
    panel.setAttribute("viewBox", view.join(" "));
    panels.style.setProperty(
      index ? "--tree" : "--board",
      `${(width + 2 * rim) / (height + 2 * rim)}`,
    );
  }
  const title = Object.assign(document.createElement("h1"), { textContent: document.title });
  figure.append(title, panels);
  groups = timedGroups();
}

/** The step that the address asks for, if any. There they count from 1, as they are shown. */
function linkedStep() {
  const step = Number(new URLSearchParams(location.hash.slice(1)).get("step"));
  return Number.isInteger(step) && step > 0 ? step - 1 : undefined;
}

/** @param {number} step */
const link = (step) => `${location.href.split("#")[0]}#step=${step + 1}`;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pending;

/**
 * The address follows a little later, since Safari allows only three changes a second.
 * @param {number} step
 */
function moved(step) {
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", link(step)), 350);
}

const enlarge = () =>
  void (document.fullscreenElement ? document.exitFullscreen() : main.requestFullscreen());

const upright = matchMedia("(max-aspect-ratio: 4 / 5)");
upright.onchange = cutApart;
cutApart();

/** The step that the page is about, such as the first wrong one. */
const stop = main.dataset.stop ? Number(main.dataset.stop) : undefined;
const player = new Player(controls, {
  delay: Number(main.dataset.delay),
  stop,
  draw,
  moved,
  link,
  ...(document.fullscreenEnabled && { enlarge }),
});
controls.querySelector(".captions")?.setAttribute("lang", list.lang);
const first = linkedStep() ?? stop;
await player.seek(first ?? 0);
player.setPlaying(first === undefined && !matchMedia("(prefers-reduced-motion)").matches);
addEventListener("hashchange", () => {
  clearTimeout(pending);
  player.setPlaying(false);
  void player.seek(linkedStep() ?? player.step);
});
