// The ways to replace the output: pasting, dropping, opening, an example and clearing.

import { byId } from "./dom.ts";
import { EXAMPLES } from "./examples.ts";
import { decode, fitsEditor, fromFile, fromText, type Printed } from "./files.ts";
import { findInputAbove } from "./input-above.ts";
import type { Settings } from "./protocol.ts";
import type { State, Store } from "./state.ts";

/** `sample1.in`, `input.txt`. */
const INPUT_NAME = /\.in(\.txt)?$|^in(put)?\d*\.txt$/i;
/** As much as the field for the input takes. */
const LONGEST_INPUT = 200;
/** What stands between two rows of a board: a line break, or the `], [` of a list of lists. */
const ROW_BREAK = /[\r\n]|[\])}]\s*,?\s*[[({]/;

const origin = byId("origin", HTMLElement);
const chooser = byId("file", HTMLInputElement);
const examples = byId("examples", HTMLSelectElement);
const clear = byId("clear", HTMLButtonElement);

export class Intake {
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
    chooser.onchange = async () => {
      await this.#open([...(chooser.files ?? [])]);
      // The same file is chosen again after the program has run again.
      chooser.value = "";
    };
    addEventListener("paste", (event) => this.#paste(event));
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => this.#drag(event));
    }
  }

  show({ check: { output }, file }: State): void {
    const example = EXAMPLES.find(([, text]) => text === (output ?? EXAMPLES[0][1]));
    const isHidden = output === "" && file?.size;
    origin.textContent = file
      ? `${file.name}${isHidden ? " can't be shown here." : ""}`
      : `Pasting a board replaces this ${example ? "example" : "text"}.`;
    origin.hidden = output === "" && !file;
    examples.value = example?.[1] ?? "";
    clear.disabled = output === "" && !file;
  }

  /** Takes another output. The settings that point into the old one go with that. */
  take({ output, file }: Printed, more: Settings = {}, problems: string[] = []): void {
    const { crop, board, lines, ...kept } = this.store.state.check;
    if (findInputAbove(output)) delete kept.input;
    this.#replace({ check: { ...kept, ...more, output }, file, problems });
  }

  #replace(changes: Partial<State>): void {
    this.store.change({ view: "check", ...changes });
  }

  /** A paste of several rows is a new output. Anything less is left to the browser, as an edit. */
  #paste(event: ClipboardEvent): void {
    const field = document.activeElement?.closest("input[type=text], textarea");
    const isForOtherField = field && field !== this.box;
    if (isForOtherField || this.store.state.view !== "check") return;

    const text = event.clipboardData?.getData("text") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    const isEdit = field === this.box && !ROW_BREAK.test(text.trim()) && fitsEditor(text);
    if (text && !isEdit) {
      event.preventDefault();
      this.take(fromText(text));
    } else if (!text && files.length > 0) {
      event.preventDefault();
      void this.#open(files);
    }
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
    const input = files.find(isInput);
    const output = files.find((file) => !isInput(file));
    const used = [output, input].flatMap((file) => (file ? [`\`${file.name}\``] : []));
    const only = `the page checks one output at a time, so it opened only ${used.join(" and ")}`;
    const problems = files.length > used.length ? [only] : [];
    try {
      const given: Settings = input ? { input: (await decode(input)).trim() } : {};
      const { check } = this.store.state;
      if (output) this.take(await fromFile(output), given, problems);
      else if (input) this.#replace({ check: { ...check, ...given }, problems });
    } catch {
      this.#complain(`the browser could not read ${used.join(" or ")}. Open it again`);
    }
  }

  #complain(problem: string): void {
    this.store.change({ view: "check", problems: [problem] }, "complaint");
  }
}
