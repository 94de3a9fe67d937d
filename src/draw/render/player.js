// The controls of the exported player and of the web page. They know steps, but no pictures.

const CONTROLS = `
<div class="captions"><p class="caption" dir="auto"></p></div>
<div class="track">
  <span class="shared" hidden></span>
  <input class="slider" type="range" min="0" aria-label="Step">
  <a class="position" title="Copy a link to this step"></a>
</div>
<div class="buttons">
  <button class="back" type="button">Back</button>
  <button class="play" type="button"></button>
  <button class="next" type="button">Next</button>
  <select class="speed" aria-label="Speed, as the time for a step"></select>
  <button class="enlarge" type="button" aria-label="Full screen" title="Full screen (F)">
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4"/></svg>
  </button>
</div>
<p class="keys"><kbd>Space</kbd> plays and pauses. <kbd>←</kbd> <kbd>→</kbd> step.
<kbd>Home</kbd> <kbd>End</kbd> jump.</p>`;

/** The milliseconds for a step that can always be chosen. */
const DELAYS = [8000, 4000, 2000, 1000, 500, 200, 50];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Step
 * @property {string} caption
 * @property {number} glide The milliseconds that the motion into this step takes.
 * @property {number | null} [rest] The milliseconds that its caption takes to read, if it is to
 *   stay for those in place of the show's delay.
 *
 * @typedef {object} Show
 * @property {number} delay The milliseconds for a step, until the viewer chooses.
 * @property {(step: number, progress: number) => Step[] | Promise<Step[]>} draw Shows the figure
 *   so far on its way into a step, which counts from 0 and may be past the last. It returns all
 *   steps, in the same array as long as they are the same.
 * @property {(step: number) => void} moved Is told where the viewer or the clock has gone.
 * @property {(step: number) => string} link The address that opens at a step.
 * @property {number} [stop] A step at which playing pauses, as it does at the last.
 * @property {() => void} [enlarge] Enters or leaves the full screen.
 */

export class Player {
  /** The step that shows, or soon will. */
  step = 0;
  /** @type {Step[]} */
  #steps = [];
  /** @type {{ step: number, glides: boolean } | undefined} */
  #order;
  #isDrawing = false;
  #isPlaying = false;
  /** Whether the focus came by the Tab key, rather than being left behind by a click. */
  #isTabbing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #root;
  #show;
  #parts;

  /**
   * @param {HTMLElement} root Gets the controls.
   * @param {Show} show
   */
  constructor(root, show) {
    root.classList.add("player");
    root.innerHTML = CONTROLS;
    this.#root = root;
    this.#show = show;
    this.#parts = parts(root);
    const { slider, shared, position, back, play, next, speed, enlarge } = this.#parts;
    for (const delay of [...new Set([show.delay, ...DELAYS])].sort((a, b) => b - a)) {
      speed.add(new Option(`${delay / 1000} s a step`, `${delay}`, false, delay === show.delay));
    }
    back.onclick = () => this.#go(this.step - 1);
    next.onclick = () => this.#go(this.step + 1, true);
    play.onclick = () => this.#toggle();
    slider.oninput = () => this.#go(slider.valueAsNumber);
    speed.onchange = () => this.setPlaying(this.#isPlaying);
    enlarge.onclick = () => show.enlarge?.();
    enlarge.hidden = !show.enlarge;
    position.onclick = (event) => {
      event.preventDefault();
      this.setPlaying(false);
      void share(position.href, shared);
    };
    shared.addEventListener("focusout", () => shared.toggleAttribute("hidden", true));
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("pointerdown", () => {
      this.#isTabbing = false;
    });
    this.setPlaying(false);
  }

  get last() {
    return this.#steps.length - 1;
  }

  /**
   * Draws a step, if need be of another figure. One drawing is under way at a time, and the
   * controls change with the picture, so they never run ahead of it.
   * @param {number} step
   */
  async seek(step, glides = false) {
    this.step = step;
    this.#order = { step, glides };
    clearTimeout(this.#timer);
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#order) {
      const { step, glides } = this.#order;
      this.#order = undefined;
      if (glides && !reducedMotion.matches) await this.#glide(step);
      this.#display(await this.#show.draw(step, 1), step);
    }
    this.#isDrawing = false;
    this.step = Math.min(this.step, this.last);
    this.setPlaying(this.#isPlaying && this.step !== this.#show.stop);
  }

  /**
   * Playing ends at the last step, which may be the one that explains a fault. It also ends once
   * the controls are hidden, since nobody could stop it.
   * @param {boolean} wanted
   */
  setPlaying(wanted) {
    const { play, caption, speed } = this.#parts;
    const playing = wanted && this.step < this.last && this.#root.offsetParent !== null;
    this.#isPlaying = playing;
    clearTimeout(this.#timer);
    if (playing && !this.#isDrawing) {
      const { delay } = this.#show;
      const rest = ((this.#steps[this.step]?.rest ?? delay) * Number(speed.value)) / delay;
      this.#timer = setTimeout(() => this.#move(this.step + 1, true), rest);
    }
    play.textContent = playing ? "Pause" : "Play";
    // A screen reader would never stop talking while it plays.
    caption.setAttribute("aria-live", playing ? "off" : "polite");
  }

  /** @param {number} step */
  #go(step, glides = false) {
    this.setPlaying(false);
    if (0 <= step && step <= this.last) this.#move(step, glides);
  }

  /** @param {number} step */
  #move(step, glides = false) {
    void this.seek(step, glides);
    this.#show.moved(step);
  }

  #toggle() {
    const playing = !this.#isPlaying;
    if (playing && this.step >= this.last) this.#move(0);
    this.setPlaying(playing);
  }

  /**
   * Goes by the clock, so a slow machine leaves out frames.
   * @param {number} step
   */
  async #glide(step) {
    const haste = Math.min(1, Number(this.#parts.speed.value) / this.#show.delay);
    const [start, time] = [performance.now(), (this.#steps[step]?.glide ?? 0) * haste];
    while (time > 0) {
      await new Promise(requestAnimationFrame);
      const progress = (performance.now() - start) / time;
      if (progress >= 1 || this.#order) return;
      this.#display(await this.#show.draw(step, progress), step);
    }
  }

  /** @param {Step[]} steps */
  #load(steps) {
    const { captions, caption, slider, position } = this.#parts;
    this.#steps = steps;
    // The longest captions lie unseen under the current one, so that nothing below it moves.
    const longest = steps.map((step) => step.caption).sort((a, b) => b.length - a.length);
    const props = longest
      .slice(0, 12)
      .map((textContent) => Object.assign(document.createElement("span"), { textContent }));
    captions.replaceChildren(caption, ...props);
    slider.max = `${this.last}`;
    position.style.minWidth = `${2 * `${steps.length}`.length + 2}ch`;
    this.#root.classList.toggle("still", steps.length <= 1);
  }

  /**
   * @param {Step[]} steps
   * @param {number} drawn
   */
  #display(steps, drawn) {
    if (steps !== this.#steps) this.#load(steps);
    const { caption, slider, shared, position, back, next } = this.#parts;
    const step = Math.min(drawn, this.last);
    const text = steps[step]?.caption ?? "";
    if (caption.textContent !== text) caption.textContent = text;
    shared.hidden = true;
    // The viewer may have dragged it further meanwhile.
    if (!this.#order) slider.valueAsNumber = step;
    slider.setAttribute("aria-valuetext", `Step ${step + 1} of ${steps.length}`);
    position.textContent = `${step + 1} / ${steps.length}`;
    position.setAttribute("aria-label", `${position.textContent}: copy a link to this step`);
    position.href = this.#show.link(step);
    // A disabled button would take the focus with it.
    const focused = document.activeElement;
    if ((focused === back && step === 0) || (focused === next && step === this.last)) {
      slider.focus({ preventScroll: true });
    }
    back.disabled = step === 0;
    next.disabled = step === this.last;
  }

  /**
   * Whether a key is meant for the control that has the focus. A field that is typed in always
   * keeps its keys. Other controls keep theirs only if they were reached by Tab, so that a click
   * on a menu doesn't take the arrows away from the steps.
   * @param {string} key
   */
  #isForControl(key) {
    /** @param {string} selector */
    const hasFocus = (selector) => Boolean(document.activeElement?.matches(selector));
    if (key === "PageUp" || key === "PageDown") return false;
    if (hasFocus("[type=number], [type=text], textarea")) return true;
    if (!this.#isTabbing) return false;
    if (key === " ") return hasFocus("button, select, summary, [type=checkbox]");
    return hasFocus("select, [type=radio]");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    this.#isTabbing ||= key === "Tab";
    if (altKey || ctrlKey || metaKey || shiftKey || !this.#root.offsetParent) return;
    if (this.#isForControl(key)) return;
    const back = this.step - 1;
    const next = this.step + 1;
    // A presenter's clicker sends PageUp and PageDown.
    const steps = { ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next };
    const wanted = this.last > 0 ? { ...steps, Home: 0, End: this.last }[key] : undefined;
    if (wanted !== undefined) this.#go(wanted, wanted === next);
    else if (key === " " && this.last > 0) this.#toggle();
    else if (key === "f" && this.#show.enlarge) this.#show.enlarge();
    else return;
    event.preventDefault();
  }
}

/**
 * Copies a text, and shows it selected: browsers keep the clipboard from pages in a frame, and
 * from those served without HTTPS.
 * @param {string} text
 * @param {HTMLElement} room Gets a field with the text.
 */
export async function share(text, room) {
  const status = Object.assign(document.createElement("output"), { value: "Copy this:" });
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  field.ariaLabel = "The text to copy";
  room.replaceChildren(status, field);
  room.hidden = false;
  field.focus();
  field.select();
  field.scrollIntoView({ block: "nearest" });
  try {
    await navigator.clipboard.writeText(text);
    status.value = "Copied:";
  } catch {
    // The field is the way to copy it.
  }
}

/** @param {HTMLElement} root */
function parts(root) {
  /** @type {<T>(name: string, type: new () => T) => T} */
  const part = (name, type) => {
    const found = root.querySelector(`.${name}`);
    if (found instanceof type) return found;
    throw new Error(`the controls have no ${name}`);
  };
  return {
    captions: part("captions", HTMLElement),
    caption: part("caption", HTMLElement),
    slider: part("slider", HTMLInputElement),
    shared: part("shared", HTMLElement),
    position: part("position", HTMLAnchorElement),
    back: part("back", HTMLButtonElement),
    play: part("play", HTMLButtonElement),
    next: part("next", HTMLButtonElement),
    speed: part("speed", HTMLSelectElement),
    enlarge: part("enlarge", HTMLButtonElement),
  };
}
