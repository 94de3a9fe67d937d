// The box for a program's output: typed, pasted, chosen or dropped.

import { alternate, byId, element } from "./dom.ts";
import { EDITABLE, type Excerpt } from "./protocol.ts";

const box = byId("output", HTMLTextAreaElement);
const numbers = byId("line-numbers", HTMLElement);
const underlay = byId("underlay", HTMLElement);
const origin = byId("origin", HTMLElement);
const chooser = byId("file", HTMLInputElement);

const EDITABLE_LINES = 5000;

const fits = (text: string) => text.length <= EDITABLE && text.split("\n").length <= EDITABLE_LINES;

export class Editor {
  /** What is checked until the text is edited: its bytes may be in any encoding, or too many. */
  file: File | undefined;
  #isExample = false;

  constructor(readonly changed: () => void) {
    box.oninput = () => (fits(box.value) ? this.#took("") : this.set(box.value));
    box.onscroll = () => this.#align();
    chooser.onchange = () => {
      this.#open(chooser.files?.[0]);
      // The same file is chosen again after the program has run again.
      chooser.value = "";
    };
    addEventListener("paste", (event) => this.#paste(event));
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
    const hover = (event: DragEvent) => {
      document.body.classList.toggle("dropping", event.type === "dragover" && hasFiles(event));
      if (hasFiles(event)) event.preventDefault();
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, hover);
    addEventListener("drop", (event) => this.#open(event.dataTransfer?.files[0]));
  }

  get text(): string {
    return box.value;
  }

  /** Replaces the text. An example gives way to whatever is pasted. */
  set(text: string, isExample = false): void {
    if (!fits(text)) {
      this.#open(new File([text], "output.txt"));
      return;
    }
    box.value = text;
    this.#took(isExample ? "Paste over this example." : "", undefined, isExample);
  }

  /** Shows the text of the file, which only the library can decode, if there is room for it. */
  preview(text: string | undefined): void {
    if (!this.file || box.value) return;
    if (text !== undefined && fits(text)) {
      // The box would break a line at a lone carriage return, which the library does not.
      box.value = text.replaceAll(/\r(?!\n)/g, " ");
      this.#number();
    } else if (text !== undefined || this.file.size > EDITABLE) {
      origin.textContent = `${this.file.name} is too long to show.`;
    }
  }

  /** Marks a fault behind the text: its cells if they are as typed, or else its line. */
  mark(line: number | undefined, excerpt?: Excerpt | null): void {
    const first = excerpt?.line ?? line ?? 1;
    const lines = box.value.split("\n").slice(first - 1);
    const isAsTyped = excerpt && `${lines.join("\n")}\n`.startsWith(excerpt.pieces.join(""));
    const whole = line === undefined ? [] : [element("mark", "", lines[0] ?? "")];
    underlay.replaceChildren(
      "\n".repeat(first - 1),
      ...(isAsTyped ? alternate(excerpt.pieces, "mark") : whole),
    );
  }

  /** Puts the cursor at the start of a line, and brings that into view. */
  goTo(line: number): void {
    const before = box.value.split("\n", line - 1);
    const start = before.reduce((length, text) => length + text.length + 1, 0);
    box.setSelectionRange(start, start);
    box.focus();
    box.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(box).lineHeight);
    box.scrollLeft = (underlay.querySelector("mark")?.offsetLeft ?? 0) - box.clientWidth / 2;
  }

  #open(file: File | undefined): void {
    if (!file) return;
    box.value = "";
    this.#took(file.name, file);
  }

  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    const file = text ? undefined : event.clipboardData?.files[0];
    const field = document.activeElement?.closest("input[type=text], textarea");
    const isEdit = field === box && !this.#isExample && fits(text) && !file;
    if (isEdit || (field && field !== box) || !box.offsetParent || !(text || file)) return;
    event.preventDefault();
    if (file) this.#open(file);
    else this.set(text);
  }

  #took(label: string, file?: File, isExample = false): void {
    this.file = file;
    this.#isExample = isExample;
    origin.textContent = label;
    underlay.replaceChildren();
    this.#number();
    this.changed();
  }

  #number(): void {
    const lines = box.value.split("\n");
    numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    this.#align();
  }

  #align(): void {
    numbers.style.translate = `0 ${-box.scrollTop}px`;
    underlay.style.translate = `${-box.scrollLeft}px ${-box.scrollTop}px`;
  }
}
