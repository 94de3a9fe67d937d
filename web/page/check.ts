// "Check my output".

import { flags } from "./command.ts";
import { button, byId, prose } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine } from "./engine.ts";
import { EXAMPLES } from "./examples.ts";
import { fitsEditor, fromText, MOST_MEGABYTES } from "./files.ts";
import { Findings } from "./findings.ts";
import { Form } from "./form.ts";
import { typingGesture } from "./gesture.ts";
import { findInputAbove } from "./input-above.ts";
import { Intake } from "./intake.ts";
import { Picture } from "./picture.ts";
import type { Board, Job, Outcome, Reply, Settings } from "./protocol.ts";
import type { OpenedFile, State, Store } from "./state.ts";
import { type Download, onScreen, type View } from "./view.ts";
import { Zoom } from "./zoom.ts";

/** The milliseconds for which a result outlives a keystroke, so that typing does not flicker. */
const GRACE = 150;

const stage = byId("check-stage", HTMLElement);
const options = byId("reading", HTMLDetailsElement);
const key = byId("key", HTMLElement);
const inputNote = byId("input-note", HTMLElement);

export class Check implements View {
  readonly root = byId("check", HTMLElement);
  readonly #engine = new Engine();
  readonly #picture = new Picture(byId("diagnosis", HTMLElement));
  readonly #editor = new Editor((text) => this.#typed(text));
  readonly #zoom = new Zoom((crop) => this.#set({ crop }));
  readonly #findings = new Findings(this.#picture, this.#editor, this.#zoom);
  readonly #form = new Form(byId("check-form", HTMLFormElement), (_, gesture) =>
    this.#set({}, gesture),
  );
  readonly #intake: Intake;
  /** What the result that shows, or is awaited, was made from. A zoom keeps its `subject`. */
  #source: { settings: string; subject: string; file: OpenedFile | undefined } | undefined;
  /** Of the output as it is now, if that has a figure. */
  #outcome: Outcome | undefined;
  #isRunning = false;
  /** An input whose n the student has said to be as meant. */
  #confirmed: string | undefined;

  constructor(
    readonly store: Store,
    readonly resulted: () => void,
  ) {
    this.#intake = new Intake(store, this.#editor.box);
  }

  show(state: State): string[] {
    const refusals = this.#form.show(state.check);
    const settings = JSON.stringify([onScreen(this.#settings), this.#text]);
    const isOtherFile = state.file && state.file !== this.#source?.file;
    const isReplaced = this.#editor.show(this.#text) || Boolean(isOtherFile);
    const { crop: _, ...uncropped } = this.#settings;
    const subject = JSON.stringify([uncropped, this.#text]);
    const isSameSubject = subject === this.#source?.subject && state.file === this.#source.file;
    this.#intake.show(state);
    if (Object.keys(this.#form.changes).some((name) => name !== "input" && name !== "crop")) {
      options.open ||= isReplaced;
    }
    if (settings !== this.#source?.settings || state.file !== this.#source.file) {
      this.#source = { settings, subject, file: state.file };
      void this.#check(isReplaced, isSameSubject);
    }
    return refusals;
  }

  get formats(): Record<string, string> {
    const boards = "the marked board";
    return this.#outcome ? { png: boards, svg: boards, pdf: boards } : {};
  }

  download(format: string, look: Settings): Download {
    const settings = { ...this.#settings, ...look };
    const { input: _, ...others }: Settings = settings;
    const source = this.store.state.file?.name.replace(/^-/, "./-") ?? "output.txt";
    const name = `faults.${format}`;
    return {
      name,
      job: this.#job({ ...settings, format }),
      words: ["check", source, ...flags({ ...this.#outcome?.asked, ...others }), "-o", name],
    };
  }

  get #text(): string {
    return this.store.state.check.output ?? EXAMPLES[0][1];
  }

  /** The form's settings. If it has no input, one that stands above the board is taken. */
  get #settings(): Settings {
    const above = findInputAbove(this.#text);
    return { ...(above && { input: above.input }), ...this.#form.settings };
  }

  #job(settings: Settings): Job {
    const output = this.store.state.file?.bytes ?? new TextEncoder().encode(this.#text);
    return { settings, output };
  }

  #typed(output: string): void {
    const check = { ...this.store.state.check, output };
    if (fitsEditor(output)) this.store.change({ check, file: undefined }, typingGesture());
    else this.#intake.take(fromText(output));
  }

  /** Puts the form into the state, with `changes` to it. */
  #set(changes: Partial<Settings>, gesture?: string): void {
    const { output } = this.store.state.check;
    const entries = Object.entries({ ...this.#form.changes, ...changes, output });
    const set = entries.filter(([name, value]) => value || (name === "output" && value === ""));
    this.store.change({ check: Object.fromEntries(set) as Settings }, gesture);
  }

  async #check(isReplaced: boolean, isSameSubject: boolean): Promise<void> {
    const source = this.#source;
    const refusal = this.#refusal();
    if (this.#isRunning) this.#engine.stop();
    this.#isRunning = !refusal;
    stage.ariaBusy = `${!refusal}`;
    const wait = () => source === this.#source && this.#withhold("Checking…", "");
    if (refusal) this.#withhold(...refusal);
    else if (isReplaced) wait();
    if (isReplaced && this.store.state.check.output) this.#findings.scrollIntoView();
    if (refusal) return;

    const grace = isSameSubject ? undefined : setTimeout(wait, GRACE);
    const reply = await this.#engine.run(this.#job(onScreen(this.#settings)));
    clearTimeout(grace);
    if (source !== this.#source) return;
    this.#isRunning = false;
    await this.#tell(reply);
    if (source !== this.#source) return;
    stage.ariaBusy = "false";
    if (isReplaced && (this.store.state.check.output || source?.file))
      this.#findings.scrollIntoView();
  }

  /** Why there is nothing to run, as a heading and a reason. */
  #refusal(): [string, string] | undefined {
    const { file } = this.store.state;
    if (file && file.size > MOST_MEGABYTES * 1e6) {
      const way = "is the program printing in an endless loop? If not, use the plot-tiles command";
      return [`This is over the page's limit of ${MOST_MEGABYTES} MB`, way];
    }
    if (file && !file.bytes) {
      return ["Open it again", `\`${file.name}\` was too large to keep in the tab's history`];
    }
    const isBlank = !file && !this.#text.trim();
    const way = "paste what your program printed, or drop a file here";
    return isBlank ? ["Nothing to check yet", way] : undefined;
  }

  async #tell(reply: Reply): Promise<void> {
    const { outcome, figure, bytes, error, side } = reply;
    const { input = "" } = this.#settings;
    if (side && input !== this.#confirmed) return this.#askForSide(side, input, reply);
    if (!outcome) return this.#withhold("Not checked", error ?? "");
    this.#findings.tell(outcome, [...(figure?.warnings ?? []), ...(error ? [error] : [])]);
    this.#noteInput(outcome);
    const board = figure?.places.find((place) => place.board)?.board ?? undefined;
    this.#offer(figure ? outcome : undefined, board);
    if (figure && bytes) await this.#picture.show(figure, bytes);
    else this.#picture.clear();
  }

  /** Says what a verdict rests on, unless the student has given the input in its field. */
  #noteInput(outcome: Outcome): void {
    const { input, "any-shape": anyShape, "outside-mark": outsideMark } = this.#form.settings;
    const above = findInputAbove(this.#text);
    inputNote.replaceChildren();
    if (input || anyShape === "1" || outsideMark) return;
    if (above && outcome.asked) {
      const { n, hole } = outcome.asked;
      const check = { ...this.store.state.check, input: above.input, output: above.printed };
      inputNote.append(
        `The input, n = ${n} and hole ${hole}, was taken from the lines above the board. `,
        "If you typed it there, ",
        button("link", "move it to the input box", () =>
          this.store.change({ check, file: undefined }),
        ),
        ".",
      );
    } else if (outcome.passes) {
      inputNote.append(
        "The size and the hole were not checked, so the answer to another input would pass too. ",
        button("link", "Give the input", () => byId("input", HTMLElement).focus()),
      );
    }
  }

  /** The page can't tell who took n for the side: the student just now, or the program. */
  #askForSide(side: number, input: string, reply: Reply): void {
    const n = Math.log2(side);
    const correct = () => this.#set({ input: input.replace(/\d+/, `${n}`) });
    const confirm = () => {
      this.#confirmed = input;
      void this.#tell(reply);
    };
    this.#withhold(
      `Did you mean ${side}×${side}?`,
      `a board's side is 2 to the power of n, so ${side}×${side} is n = ${n}`,
      button("button main", `Yes, use n = ${n}`, correct),
      button("button", `No, the program was given ${side}`, confirm),
    );
  }

  #withhold(heading: string, reason: string, ...answers: HTMLElement[]): void {
    this.#findings.withhold(heading, reason, answers);
    inputNote.replaceChildren();
    this.#picture.clear();
    this.#offer(undefined);
  }

  #offer(outcome: Outcome | undefined, shown?: Board): void {
    this.#outcome = outcome;
    const marks = outcome?.key ?? (outcome?.faults[0]?.cells[0] && "the first fault is hatched");
    key.replaceChildren(...(marks ? [prose(marks)] : []));
    this.#zoom.offer(outcome, shown, Boolean(this.store.state.check.crop));
    this.resulted();
  }
}
