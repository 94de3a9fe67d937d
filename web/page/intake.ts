// The ways to replace the output: pasting, dropping, opening, an example, clearing. All undo.

import { byId } from "./dom.ts";
import { EXAMPLES } from "./examples.ts";
import { decode, fitsEditor, ofFile, ofText, type Printed } from "./files.ts";
import type { Settings } from "./protocol.ts";
import type { State, Store } from "./state.ts";

/** `sample1.in`, `input.txt`. */
const INPUT_NAME = /\.in(\.txt)?$|^in(put)?\d*\.txt$/i;
/** As much as the field for the input takes. */
const LONGEST_INPUT = 200;

const origin = byId("origin", HTMLElement);
const chooser = byId("file", HTMLInputElement);
const examples = byId("examples", HTMLSelectElement);
const clear = byId("clear", HTMLButtonElement);
const undo = byId("undo", HTMLButtonElement);

export class Intake {
  readonly #replacements: { before: State; after: State }[] = [];

  constructor(
    readonly store: Store,
    readonly box: HTMLTextAreaElement,
  ) {
    examples.append(...EXAMPLES.map(([title, output]) => new Option(title, output)));
    examples.onchange = () => this.#replace({ check: { output: examples.value }, file: undefined });
    clear.onclick = () => {
      this.take({ output: "" });
      box.focus();
    };
    undo.onclick = () => this.#undo();
    chooser.onchange = async () => {
      await this.#open([...(chooser.files ?? [])]);
      // The same file is chosen again after the program has run again.
      chooser.value = "";
    };
    addEventListener("paste", (event) => this.#paste(event));
    addEventListener("keydown", (event) => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
      if (!isUndo || !this.#hasKeyboard() || undo.disabled) return;
      event.preventDefault();
      this.#undo();
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => this.#drag(event));
    }
  }

  show({ check: { output }, file }: State): void {
    const { after } = this.#replacements.at(-1) ?? {};
    const example = EXAMPLES.find(([, text]) => text === (output ?? EXAMPLES[0][1]));
    const isHidden = output === "" && file?.size;
    origin.textContent = file
      ? `${file.name}${isHidden ? " can't be shown here." : ""}`
      : `A paste replaces this ${example ? "example" : "text"}.`;
    origin.hidden = output === "" && !file;
    examples.value = example?.[1] ?? "";
    clear.disabled = output === "" && !file;
    // What was typed since is for the box itself to undo.
    undo.disabled = !after || after.check.output !== output || after.file !== file;
  }

  /** Takes another output. The settings that point into the old one go with that. */
  take({ output, file }: Printed, more: Settings = {}, problems: string[] = []): void {
    const { crop, board, lines, ...kept } = this.store.state.check;
    this.#replace({ check: { ...kept, ...more, output }, file, problems });
  }

  #replace(changes: Partial<State>): void {
    const before = this.store.state;
    this.#replacements.push({ before, after: { ...before, ...changes } });
    this.store.change({ view: "check", ...changes });
  }

  #undo(): void {
    const { before } = this.#replacements.pop() ?? {};
    if (before) this.store.change({ check: before.check, file: before.file });
  }

  /** Whether Ctrl+V and Ctrl+Z are meant for the output, rather than for another field. */
  #hasKeyboard(): boolean {
    const field = document.activeElement?.closest("input[type=text], textarea") ?? this.box;
    return field === this.box && this.store.state.view === "check";
  }

  /** A paste is an edit only if it is one label, or goes over a selected part. */
  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    const { selectionStart, selectionEnd, value } = this.box;
    const selected = selectionEnd - selectionStart;
    const isEdit = (/^-?\w+$/.test(text) || selected > 0) && selected < value.length;
    if (!this.#hasKeyboard() || (!text && files.length === 0)) return;
    if (text && isEdit && fitsEditor(text) && document.activeElement === this.box) return;
    event.preventDefault();
    if (text) this.take(ofText(text));
    else void this.#open(files);
  }

  #drag(event: DragEvent): void {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const entries = [...dataTransfer.items].map((item) => item.webkitGetAsEntry());
    const folder = entries.find((entry) => entry?.isDirectory);
    if (!folder) void this.#open([...dataTransfer.files]);
    else {
      const way = "Drop one output from it. To check a whole folder, use `plot-tiles check`";
      this.#complain(`\`${folder.name}\` is a folder. ${way}`);
    }
  }

  async #open(files: File[]): Promise<void> {
    const isInput = ({ name, size }: File) => INPUT_NAME.test(name) && size <= LONGEST_INPUT;
    const [input, output] = [files.find(isInput), files.find((file) => !isInput(file))];
    const used = [output, input].flatMap((file) => (file ? [`\`${file.name}\``] : []));
    const only = `the page checks one output at a time, so it opened only ${used.join(" and ")}`;
    const problems = files.length > used.length ? [only] : [];
    try {
      const given: Settings = input ? { input: (await decode(input)).trim() } : {};
      const { check } = this.store.state;
      if (output) this.take(await ofFile(output), given, problems);
      else if (input) this.#replace({ check: { ...check, ...given }, problems });
    } catch {
      this.#complain(`the browser could not read ${used.join(" or ")}. Open it again`);
    }
  }

  #complain(problem: string): void {
    this.store.change({ view: "check", problems: [problem] }, "complaint");
  }
}
