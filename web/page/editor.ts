// The box that shows a program's output, with its line numbers and the marks for a fault.

import { alternate, byId, element } from "./dom.ts";
import type { Excerpt } from "./protocol.ts";

const numbers = byId("line-numbers", HTMLElement);
const underlay = byId("underlay", HTMLElement);

export class Editor {
  readonly box = byId("output", HTMLTextAreaElement);
  /** The text as it was given, since the box rewrites the ends of lines. */
  #shown: string | undefined;

  constructor(typed: (text: string) => void) {
    this.box.oninput = () => {
      this.#took(this.box.value);
      typed(this.box.value);
    };
    this.box.onscroll = () => this.#align();
  }

  /** Returns whether the text is another than the box had. */
  show(text: string): boolean {
    if (text === this.#shown) return false;
    const { box } = this;
    const old = box.value;
    // The box would break a line at a lone carriage return, which the library does not.
    box.value = text.replaceAll(/\r(?!\n)/g, " ");
    // After Undo, typing goes on where the text has changed.
    const cursor = endOfChange(old, box.value);
    if (document.activeElement === box) box.setSelectionRange(cursor, cursor);
    if (old.split("\n", 1)[0] !== box.value.split("\n", 1)[0]) box.scrollTo(0, 0);
    this.#took(text);
    return true;
  }

  /** Marks a fault behind the text: its cells if they are as typed, or else its line. */
  mark(line: number | undefined, excerpt?: Excerpt | null): void {
    const first = excerpt?.line ?? line ?? 1;
    const lines = this.box.value.split("\n").slice(first - 1);
    const isAsTyped = excerpt && `${lines.join("\n")}\n`.startsWith(excerpt.pieces.join(""));
    const whole = line === undefined ? [] : [element("mark", "", lines[0] ?? "")];
    underlay.replaceChildren(
      "\n".repeat(Math.min(first - 1, this.box.value.length)),
      ...(isAsTyped ? alternate(excerpt.pieces, "mark") : whole),
    );
  }

  /** Puts the cursor at the start of a line, and brings that into view. */
  goTo(line: number): void {
    const { box } = this;
    const before = box.value.split("\n", line - 1);
    const start = before.reduce((length, text) => length + text.length + 1, 0);
    box.setSelectionRange(start, start);
    box.focus({ preventScroll: true });
    box.closest(".editor")?.scrollIntoView({ block: "nearest" });
    box.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(box).lineHeight);
    box.scrollLeft = (underlay.querySelector("mark")?.offsetLeft ?? 0) - box.clientWidth / 2;
  }

  #took(text: string): void {
    const lines = this.box.value.split("\n");
    this.#shown = text;
    numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    underlay.replaceChildren();
    this.#align();
  }

  #align(): void {
    const { scrollLeft, scrollTop } = this.box;
    numbers.style.translate = `0 ${-scrollTop}px`;
    underlay.style.translate = `${-scrollLeft}px ${-scrollTop}px`;
  }
}

/** Returns the position in `text` from which on it is the same as the end of `old`. */
function endOfChange(old: string, text: string): number {
  const shorter = Math.min(old.length, text.length);
  let same = 0;
  while (same < shorter && old.at(-1 - same) === text.at(-1 - same)) same += 1;
  return text.length - same;
}
