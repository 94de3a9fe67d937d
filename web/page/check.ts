// "Check my output".

import { byId, prose } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine } from "./engine.ts";
import { EXAMPLES } from "./examples.ts";
import { Findings } from "./findings.ts";
import { Picture } from "./picture.ts";
import type { Outcome, Reply, Settings } from "./protocol.ts";
import { flags, onScreen, read, write } from "./settings.ts";
import type { Download, View } from "./view.ts";

/** A browser may not have the memory for more. It is a board of 2048×2048, with room to spare. */
const MOST_MEGABYTES = 64;
/** Chat programs and address bars cut longer links. */
const MOST_LINKED = 30_000;

const form = byId("check-form", HTMLFormElement);
const options = byId("reading", HTMLDetailsElement);
const examples = byId("examples", HTMLSelectElement);
const key = byId("key", HTMLElement);
const crop = byId("crop", HTMLInputElement);
const zoom = byId("zoom", HTMLButtonElement);

export class Check implements View {
  readonly name = "check";
  readonly root = byId("check", HTMLElement);
  readonly #engine = new Engine(byId("check-stage", HTMLElement), 1000);
  readonly #picture = new Picture(byId("diagnosis", HTMLElement));
  readonly #editor = new Editor(() => this.edited());
  readonly #findings = new Findings(this.#picture, this.#editor);
  /** Of the output as it is now, if that has a figure. */
  #outcome: Outcome | undefined;
  #latest: unknown;

  constructor(
    readonly changed: () => void,
    readonly edited: () => void,
  ) {
    form.oninput = ({ target }) => (target as HTMLInputElement).name && this.refresh();
    zoom.onclick = () => {
      crop.value = crop.value ? "" : (this.#outcome?.crop ?? "");
      this.refresh();
    };
    examples.append(...EXAMPLES.map(([title, output]) => new Option(title, output)));
    examples.onchange = () => {
      const output = examples.value;
      form.reset();
      this.#editor.set(output, true);
    };
  }

  restore({ output, ...settings }: Settings): string[] {
    const problems = write(form, settings);
    options.open = flags(read(form)).some((flag) => /^--(?!input)/.test(flag));
    this.#editor.set(output ?? EXAMPLES[0][1], output === undefined);
    return problems;
  }

  refresh(): void {
    const { file, text } = this.#editor;
    const job = { settings: onScreen(read(form)), output: this.#output() };
    this.#latest = job;
    examples.value = EXAMPLES.some(([, output]) => output === text) ? text : "";
    if (!file && !text.trim()) {
      this.#refuse("Nothing to check yet", "paste what your program printed, or drop a file here");
    } else if (job.output.size > MOST_MEGABYTES * 1e6) {
      const advice =
        "is the program printing in an endless loop? If not, use the plot-tiles command";
      this.#refuse(`This is over the page's limit of ${MOST_MEGABYTES} MB`, advice);
    } else {
      this.#engine.run(job, (reply) => job === this.#latest && this.#show(reply));
    }
  }

  state(): Settings | string {
    const { file, text } = this.#editor;
    const fits = text.length <= MOST_LINKED && (text !== "" || !file);
    return fits ? { ...read(form), output: text } : "This output does not fit in a link.";
  }

  get formats(): Record<string, string> {
    const boards = "the marked board";
    return this.#outcome ? { png: boards, svg: boards, pdf: boards } : {};
  }

  download(format: string, look: Settings): Download {
    const settings = { ...read(form), ...look };
    const { input: _, ...others }: Settings = settings;
    const source = this.#editor.file?.name.replace(/^-/, "./-") ?? "output.txt";
    const name = `faults.${format}`;
    return {
      name,
      job: { settings: { ...settings, format }, output: this.#output() },
      words: ["check", source, ...flags({ ...this.#outcome?.asked, ...others }), "-o", name],
    };
  }

  #output(): Blob {
    return this.#editor.file ?? new Blob([this.#editor.text]);
  }

  #show({ outcome, figure, bytes, error, text }: Reply): void {
    this.#editor.preview(text);
    if (!outcome) {
      this.#refuse("Not checked", error ?? "");
      return;
    }
    this.#findings.tell(outcome, [...(figure?.warnings ?? []), ...(error ? [error] : [])]);
    if (figure && bytes) void this.#picture.show(figure, bytes);
    else this.#picture.clear();
    this.#offer(figure ? outcome : undefined);
  }

  #refuse(heading: string, reason: string): void {
    this.#findings.refuse(heading, reason);
    this.#picture.clear();
    this.#offer(undefined);
  }

  #offer(outcome: Outcome | undefined): void {
    const focus = outcome?.fault_count ? "the first fault" : "the hole";
    this.#outcome = outcome;
    key.replaceChildren(...(outcome?.key ? [prose(outcome.key)] : []));
    zoom.hidden = !outcome?.crop && !crop.value;
    zoom.textContent = crop.value ? "Show the whole board" : `Zoom in on ${focus}`;
    this.changed();
  }
}
