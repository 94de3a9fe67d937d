// "Explore".

import { Player, type Step } from "../../src/draw/render/player.js";
import { offerChoices, withinLimits } from "./choices.ts";
import { flags } from "./command.ts";
import { byId, list } from "./dom.ts";
import { Engine } from "./engine.ts";
import { Form, refusal } from "./form.ts";
import { fullScreen } from "./fullscreen.ts";
import { Hole } from "./hole.ts";
import { link } from "./link.ts";
import { Picture } from "./picture.ts";
import type { Settings } from "./protocol.ts";
import type { State, Store } from "./state.ts";
import { type Download, onScreen, type View } from "./view.ts";

/** Stands for the last step, however many there are. A link that names no step opens there. */
const END = 1e9;
const STEP = /^[1-9]\d{0,8}$/;
/** The milliseconds after which a figure gives way to one with newer settings. */
const PATIENCE = 1000;
/** After a change to one of these, a step's number means something else. */
const RESTARTS = ["n", "sequence", "depth", "zoom"];

const stage = byId("explore-stage", HTMLElement);
const warnings = byId("warnings", HTMLElement);

export class Explore implements View {
  readonly root = byId("explore", HTMLElement);
  readonly #engine = new Engine();
  readonly #picture = new Picture(byId("board", HTMLElement));
  readonly #hole = new Hole(this.#picture, (hole, gesture) => this.#moved(hole, gesture));
  readonly #form = new Form(byId("explore-form", HTMLFormElement), (name) => this.#edited(name));
  readonly #player = new Player(byId("controls", HTMLElement), {
    delay: 2000,
    draw: (step, progress) => this.#draw(step, progress),
    moved: (step) => this.#set({ step: `${step + 1}` }, "step"),
    link: (step) => link({ ...this.store.state, explore: this.#with({ step: `${step + 1}` }) }),
    enlarge: fullScreen(stage),
  });
  /** The settings that the player was last told to draw. */
  #wanted: string | undefined;
  /** The figure that shows. */
  #drawn: { settings: string; steps: Step[] } = { settings: "", steps: [] };

  constructor(
    readonly store: Store,
    readonly resulted: () => void,
  ) {}

  show({ explore }: State): string[] {
    const { hole, step = "" } = explore;
    const offered = withinLimits(explore);
    const refusals = this.#form.show(offered);
    if (offered !== explore) refusals.push(refusal("n", `${explore.n} with every hole`));
    offerChoices(this.#form);
    const { n, zoom, explode } = this.#form.settings;
    // The cells of an exploded or zoomed board are not where a click would be taken to be.
    this.#picture.root.classList.toggle("picks", zoom !== "1" && explode !== "1");
    if (!this.#hole.show(hole, 2 ** Number(n))) refusals.push(refusal("hole", hole ?? ""));
    const isStep = STEP.test(step);
    if (step && !isStep) refusals.push(refusal("step", step));

    const player = this.#player;
    const settings = JSON.stringify(onScreen(this.#settings));
    const wanted = isStep ? Number(step) - 1 : END;
    const isThere = Math.min(wanted, player.last) === Math.min(player.step, player.last);
    if (!isThere) player.setPlaying(false);
    if (!isThere || settings !== this.#wanted) void player.seek(wanted);
    this.#wanted = settings;
    return refusals;
  }

  get formats(): Record<string, string> {
    const board = "the board";
    const step = "this step";
    const all = "all steps";
    if (this.#drawn.steps.length === 0) return {};
    return this.#hasSteps
      ? { png: step, svg: step, pdf: `${all}, a page each`, gif: all, html: `${all}, in a player` }
      : { png: board, svg: board, pdf: board };
  }

  download(format: string, look: Settings): Download {
    const settings = { ...this.#settings, ...look };
    const step = Math.min(this.#player.step, this.#player.last);
    let name = `tiling.${format}`;
    if (!["gif", "html"].includes(format)) delete settings.motion;
    if (this.#hasSteps && ["png", "svg"].includes(format)) {
      settings.only = `${step}`;
      name = `t${step}.${format}`;
    } else if (this.#hasSteps) {
      settings.captions = "1";
      name = `${settings.sequence}.${format}`;
    }
    // A still has no dividers unless it is told, and a sequence has them.
    const { dividers, ...others } = settings;
    if (!this.#hasSteps) delete others.sequence;
    const words = this.#hasSteps
      ? ["frames", ...flags(others), ...(dividers === "1" ? [] : ["--no-dividers"])]
      : ["draw", ...flags(others), ...(dividers === "1" ? ["--dividers"] : [])];
    return { name, job: { settings: { ...settings, format } }, words: [...words, "-o", name] };
  }

  get #hasSteps(): boolean {
    return this.#form.settings.sequence !== "none";
  }

  get #settings(): Settings {
    const { n = "", ...others } = this.#form.settings;
    return { n, hole: `${this.#hole.cell}`, ...others };
  }

  /** What the controls show, with `changes`, as the state holds it. */
  #with(changes: Settings): Settings {
    const { n = "" } = this.#form.settings;
    const step = this.store.state.explore.step?.match(STEP)?.[0] ?? "";
    const settings = { n, hole: `${this.#hole.cell}`, ...this.#form.changes, step, ...changes };
    return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== ""));
  }

  #set(changes: Settings, gesture?: string): void {
    this.store.change({ explore: this.#with(changes) }, gesture);
  }

  #edited(name: string): void {
    this.#hole.show(`${this.#hole.cell}`, 2 ** Number(this.#form.settings.n));
    this.#set(RESTARTS.includes(name) ? { step: "1" } : {});
  }

  /** Moves the hole, and goes to a step that shows it. */
  #moved(hole: string, gesture?: string): void {
    const changes: Settings = { hole };
    // Holes starts with the chosen one, and the other sequences with a board that has no hole yet.
    if (this.#form.settings.sequence === "holes") changes.step = "1";
    else if (this.#hasSteps && this.#player.step === 0) changes.step = "2";
    this.#set(changes, gesture);
  }

  async #draw(step: number, progress: number): Promise<Step[]> {
    const shown = onScreen(this.#settings);
    const settings = JSON.stringify(shown);
    stage.ariaBusy = "true";
    const job = { settings: { ...shown, step: `${step}`, progress: `${progress}` } };
    const watch = setInterval(() => settings !== this.#wanted && this.#engine.stop(), PATIENCE);
    const { figure, bytes, error } = await this.#engine.run(job);
    clearInterval(watch);
    if (!figure && settings !== this.#wanted) return this.#drawn.steps;
    if (figure && bytes) await this.#picture.show(figure, bytes);
    else this.#picture.clear();
    list(warnings, figure?.warnings ?? [error ?? ""]);
    if (settings !== this.#drawn.settings || !figure) {
      this.#drawn = { settings: figure ? settings : "", steps: figure?.steps ?? [] };
    }
    // The player takes the steps once this has returned.
    setTimeout(this.resulted);
    stage.ariaBusy = "false";
    return this.#drawn.steps;
  }
}
