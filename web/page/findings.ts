// Tells an outcome: the verdict, the causes, and the faults, which point to cells and to lines.

import { alternate, button, byId, element, list, prose, sentence, update } from "./dom.ts";
import type { Editor } from "./editor.ts";
import type { Block, Picture } from "./picture.ts";
import type { Cell, Excerpt, Fault, Hint, Outcome } from "./protocol.ts";
import type { Zoom } from "./zoom.ts";

/** More faults than these wait behind a button. */
const FIRST_FAULTS = 4;

/** What is only inferred from the board is not headed as a fact. */
const LEADS = { observed: "", inferred: "Likely cause: ", alternative: "Another possibility: " };

const verdict = byId("verdict", HTMLElement);
const brief = byId("brief", HTMLElement);
const answers = byId("answers", HTMLElement);
const causes = byId("causes", HTMLElement);
const faults = byId("faults", HTMLOListElement);
const more = byId("more", HTMLButtonElement);
const unlisted = byId("unlisted", HTMLElement);
const notes = byId("notes", HTMLElement);

export class Findings {
  #faults: Fault[] = [];
  #hints: Hint[] = [];
  /** All that is listed, as JSON. */
  #listed = "";

  constructor(
    readonly picture: Picture,
    readonly editor: Editor,
    readonly zoom: Zoom,
  ) {
    picture.root.onclick = (event) => {
      const [row, col] = picture.cellAt(event) ?? [];
      const isHere = (cell: Cell) => cell[0] === row && cell[1] === col;
      const index = this.#faults.findIndex((fault) => fault.cells.some(isHere));
      if (index >= FIRST_FAULTS) this.#unfold(true);
      this.#choose(index);
    };
    more.onclick = () => {
      this.#unfold(true);
      faults.children[FIRST_FAULTS]?.querySelector("button")?.focus();
    };
  }

  scrollIntoView(): void {
    byId("result", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** Says why there is no verdict. If that is a question, it has `choices`. */
  withhold(heading: string, reason: string, choices: HTMLElement[]): void {
    this.#announce("idle", heading, reason);
    answers.replaceChildren(...choices);
    this.#explain({ hints: [], faults: [], fault_count: 0, notes: [] });
  }

  tell(outcome: Outcome, remarks: string[]): void {
    const { rows, cols, hole, fault_count: count } = outcome;
    const others = [...outcome.notes, ...remarks];
    const tally = count ? `${count.toLocaleString("en")} fault${count > 1 ? "s" : ""}` : "";
    const board = `${rows}×${cols}${hole ? `, with the hole at ${hole}` : ""}`;
    // Without a board, the first note says why.
    const detail =
      rows === null ? (others.shift() ?? "") : `${count ? `${tally}. ` : ""}The board is ${board}`;
    const name = element("code", "", outcome.verdict);
    this.#announce(mood(outcome), outcome.headline, detail, tally, name);
    this.#explain({ ...outcome, hints: outcome.hints.slice(+outcome.rejected), notes: others });
  }

  #announce(mood: string, heading: string, detail: string, tally = "", name?: HTMLElement): void {
    verdict.dataset.mood = mood;
    const details = element("p", "", ...(detail ? [prose(detail)] : []));
    // What follows a headline's first sentence is set smaller.
    const [, first = heading, more] = heading.match(/^(.*?)\.(?: (.*))?$/s) ?? [];
    brief.dataset.mood = mood;
    brief.textContent = tally ? `${first}: ${tally}` : first;
    const title = element("h2", "", first, ...(more ? [". ", prose(more)] : []));
    update(verdict, name ? [title, details, name] : [title, details]);
    answers.replaceChildren();
  }

  #explain(found: Pick<Outcome, "hints" | "faults" | "fault_count" | "notes">): void {
    // A zoom lists the same again, and the fault that was chosen stays so.
    const listed = JSON.stringify([found.hints, found.faults, found.notes, this.editor.box.value]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const left = found.fault_count - found.faults.length;
    this.#faults = found.faults;
    this.#hints = found.hints;
    update(causes, found.hints.map(this.#cause, this));
    faults.replaceChildren(...found.faults.map((fault, index) => this.#fault(fault, index)));
    unlisted.textContent = left > 0 ? `And ${left.toLocaleString("en")} more.` : "";
    list(notes, found.notes);
    this.#unfold(found.faults.length <= FIRST_FAULTS);
    this.#choose(-1);
  }

  #cause({ heading, basis, message, call }: Hint, index: number): HTMLElement {
    const title = element(
      "h3",
      "",
      element("small", "", LEADS[basis]),
      sentence(heading).slice(0, -1),
    );
    const text = element("p", "", prose(message));
    // The element may outlive its hint, if the next one reads the same.
    const show = () => {
      const { top = 0, left = 0, size = 0 } = this.#hints[index]?.call ?? {};
      this.#reveal(-1, [[top, left, size, size]]);
      this.zoom.goTo([top + size / 2, left + size / 2]);
    };
    if (call) text.append(" ", button("link", "Show the call", show));
    return element("div", "cause", title, text);
  }

  #fault({ message, cells, line, excerpt }: Fault, index: number): HTMLElement {
    const links = element("p", "links");
    const [cell] = cells;
    if (cell) {
      const place = `${cells.length > 1 ? "From row" : "Row"} ${cell[0]}, column ${cell[1]}`;
      const show = () => {
        this.#reveal(index);
        this.zoom.goTo(cell);
      };
      links.append(button("link", place, show));
    }
    if (this.editor.box.value) {
      const visit = () => {
        this.#choose(index);
        this.editor.goTo(line);
      };
      links.append(button("link", `Line ${line}`, visit));
    } else links.append(`Line ${line}`);
    const item = element("li", "", element("div", "", element("p", "", prose(message)), links));
    if (excerpt) item.append(quote(excerpt));
    item.onpointerenter = () => this.#choose(index);
    return item;
  }

  #unfold(isOpen: boolean): void {
    for (const [index, item] of [...faults.children].entries()) {
      item.toggleAttribute("hidden", !isOpen && index >= FIRST_FAULTS);
    }
    more.textContent = `Show ${this.#faults.length - FIRST_FAULTS} more`;
    more.hidden = isOpen;
    unlisted.hidden = !isOpen;
  }

  /** Marks a fault in the list, on the boards and in the text. -1 is none. */
  #choose(index: number): void {
    const fault = this.#faults[index];
    for (const [at, item] of [...faults.children].entries()) item.ariaCurrent = `${at === index}`;
    this.picture.mark(fault?.cells.map(([row, col]) => [row, col, 1, 1]) ?? []);
    this.editor.mark(fault?.line, fault?.excerpt);
  }

  #reveal(index: number, blocks?: Block[]): void {
    this.#choose(index);
    if (blocks) this.picture.mark(blocks);
    this.picture.root.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}

/** The green tick is for the reference's text alone. */
function mood({ verdict, passes, rejected }: Outcome): string {
  if (!passes) return "fail";
  return verdict === "exact" ? "pass" : rejected ? "inexact" : "valid";
}

/** The student's own lines, with their numbers. */
function quote(excerpt: Excerpt): HTMLElement {
  const lines = excerpt.pieces.join("").trimEnd().split("\n");
  const numbers = element("span", "", lines.map((_, index) => excerpt.line + index).join("\n"));
  numbers.ariaHidden = "true";
  const text = element("code", "", ...alternate(excerpt.pieces, "mark"));
  // It may scroll sideways, for which the keyboard must reach it.
  return Object.assign(element("pre", "excerpt", numbers, text), { tabIndex: 0 });
}
