// "Explore".

import { linkedFrame, Player } from "../../src/render/player.js";
import { byId, list } from "./dom.ts";
import { Engine } from "./engine.ts";
import { Hole } from "./hole.ts";
import { Picture } from "./picture.ts";
import type { Reply, Settings } from "./protocol.ts";
import { flags, link, onScreen, read, refusal, write } from "./settings.ts";
import type { Download, View } from "./view.ts";

/** Stands for the last frame, however many there are. */
const END = 1e6;

const form = byId("explore-form", HTMLFormElement);
const controls = byId("controls", HTMLElement);
const warnings = byId("warnings", HTMLElement);

export class Explore implements View {
  readonly name = "explore";
  readonly root = byId("explore", HTMLElement);
  readonly #engine = new Engine(byId("explore-stage", HTMLElement));
  readonly #picture = new Picture(byId("board", HTMLElement));
  readonly #hole = new Hole(this.#picture, () => this.refresh());
  readonly #player = new Player(controls, {
    delay: 2000,
    rest: 2000,
    draw: (frame) => this.#step(frame),
    link: (frame) => link({ view: this.name, ...this.#settings(), step: `${frame + 1}` }),
  });
  #frame = END;
  /** The settings whose captions the player has. */
  #loaded: string | undefined;

  constructor(readonly changed: () => void) {
    form.oninput = ({ target }) => {
      const { name } = target as HTMLInputElement;
      if (["n", "sequence", "depth"].includes(name)) this.#restart(END);
      if (name) this.refresh();
    };
  }

  restore({ hole = "1,2", ...settings }: Settings): string[] {
    const problems = write(form, settings);
    this.#restart(linkedFrame(location.hash) ?? END);
    return this.#hole.restore(hole) ? problems : [...problems, refusal("hole", hole)];
  }

  refresh(): void {
    const settings = this.#settings();
    const key = JSON.stringify(settings);
    const job = { settings: onScreen({ ...settings, frame: `${this.#frame}` }) };
    controls.hidden = !this.#hasSteps;
    this.#engine.run(job, (reply) => {
      this.#show(reply);
      if (reply.figure && key !== this.#loaded && key === JSON.stringify(this.#settings())) {
        this.#player.load(reply.figure.captions, this.#frame);
        this.#loaded = key;
      }
      this.changed();
    });
  }

  state(): Settings {
    return { ...this.#settings(), ...(this.#hasSteps && { step: `${this.#player.frame + 1}` }) };
  }

  get formats(): Record<string, string> {
    const [board, step, all] = ["the board", "this step", "all steps"];
    return this.#hasSteps
      ? { png: step, svg: step, pdf: `${all}, a page each`, gif: all, html: `${all}, in a player` }
      : { png: board, svg: board, pdf: board };
  }

  download(format: string, look: Settings): Download {
    const settings = { ...this.#settings(), ...look };
    const { frame } = this.#player;
    let name = `tiling.${format}`;
    if (this.#hasSteps && ["png", "svg"].includes(format)) {
      settings.only = `${frame}`;
      name = `t${frame}.${format}`;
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
    return read(form).sequence !== "none";
  }

  #settings(): Settings {
    const { n = "", ...others } = read(form);
    return { n, hole: `${this.#hole.cell}`, ...others };
  }

  /** Fits the form to a new size or sequence, and waits at a frame. */
  #restart(frame: number): void {
    const { n, sequence } = read(form);
    for (const part of form.querySelectorAll<HTMLFieldSetElement>("[data-for]")) {
      part.hidden = part.disabled = part.dataset.for !== sequence;
    }
    this.#hole.resize(2 ** Number(n));
    this.#player.setPlaying(false);
    this.#frame = frame;
    this.#loaded = undefined;
  }

  #step(frame: number): void {
    const isDrawn = frame === Math.min(this.#frame, this.#player.last);
    this.#frame = frame === this.#player.last ? END : frame;
    if (!isDrawn) this.refresh();
  }

  #show({ figure, bytes, error }: Reply): void {
    list(warnings, figure?.warnings ?? [error ?? ""]);
    if (figure && bytes) void this.#picture.show(figure, bytes);
    else this.#picture.clear();
  }
}
