// The controls of the exported player and of the web page. They know captions, but no pictures.

const CONTROLS = `
<div class="captions"><p class="caption"></p></div>
<div class="track">
  <input class="slider" type="range" min="0" aria-label="Step">
  <a class="position" title="Copy a link to this step"></a>
</div>
<div class="buttons">
  <button class="back" type="button">Back</button>
  <button class="play" type="button"></button>
  <button class="next" type="button">Next</button>
  <select class="speed" aria-label="Speed, as the time for a step"></select>
</div>
<p class="keys"><kbd>Space</kbd> plays and pauses. <kbd>←</kbd> <kbd>→</kbd> step.
<kbd>Home</kbd> <kbd>End</kbd> jump.</p>`;

/** The milliseconds for a step that can always be chosen. */
const DELAYS = [8000, 4000, 2000, 1000, 500, 200, 50];

/**
 * @typedef {object} Show
 * @property {number} delay The milliseconds for a step, until the viewer chooses.
 * @property {number} rest How much longer the last step stays before the first comes again.
 * @property {(frame: number) => void} draw Shows a frame, counted from 0.
 * @property {(frame: number) => string} link The address that opens at a frame.
 */

/**
 * The frame that an address asks for, if any. Its steps count from 1, as they are shown.
 * @param {string} hash Such as `#step=5`.
 */
export function linkedFrame(hash) {
  const step = Number(new URLSearchParams(hash.slice(1)).get("step"));
  return Number.isInteger(step) && step > 0 ? step - 1 : undefined;
}

export class Player {
  frame = 0;
  /** @type {string[]} */
  #captions = [""];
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
    /** @type {<T>(name: string, type: new () => T) => T} */
    const part = (name, type) => {
      const found = root.querySelector(`.${name}`);
      if (found instanceof type) return found;
      throw new Error(`the controls have no ${name}`);
    };
    this.#root = root;
    this.#show = show;
    this.#parts = {
      captions: part("captions", HTMLElement),
      caption: part("caption", HTMLElement),
      slider: part("slider", HTMLInputElement),
      position: part("position", HTMLAnchorElement),
      back: part("back", HTMLButtonElement),
      play: part("play", HTMLButtonElement),
      next: part("next", HTMLButtonElement),
      speed: part("speed", HTMLSelectElement),
    };
    const { slider, position, back, play, next, speed } = this.#parts;
    for (const delay of [...new Set([show.delay, ...DELAYS])].sort((a, b) => b - a)) {
      speed.add(new Option(`${delay / 1000} s a step`, `${delay}`, false, delay === show.delay));
    }
    back.onclick = () => this.go(this.frame - 1);
    next.onclick = () => this.go(this.frame + 1);
    play.onclick = () => this.#toggle();
    slider.oninput = () => this.go(slider.valueAsNumber);
    speed.onchange = () => this.setPlaying(this.#timer !== undefined);
    // Where a frame around the page forbids the clipboard, the link is still there to follow.
    position.onclick = () => void navigator.clipboard?.writeText(position.href).catch(() => {});
    addEventListener("keydown", (event) => this.#press(event));
    this.setPlaying(false);
  }

  get last() {
    return this.#captions.length - 1;
  }

  /**
   * Takes a caption for each frame, and shows one frame.
   * @param {string[]} captions
   * @param {number} frame
   */
  load(captions, frame) {
    const { captions: room, caption, slider, position } = this.#parts;
    this.#captions = captions;
    // The longest captions lie unseen under the current one, so that nothing below it moves.
    const longest = [...captions].sort((a, b) => b.length - a.length).slice(0, 12);
    const props = longest.map((textContent) =>
      Object.assign(document.createElement("span"), { textContent }),
    );
    room.replaceChildren(caption, ...props);
    slider.max = `${this.last}`;
    position.style.minWidth = `${2 * `${captions.length}`.length + 2}ch`;
    this.#display(frame);
  }

  /**
   * Pauses at a frame.
   * @param {number} frame
   */
  go(frame) {
    this.setPlaying(false);
    this.#display(frame);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    const { play, caption, speed } = this.#parts;
    const advance = () => {
      this.#display(this.frame === this.last ? 0 : this.frame + 1);
      // Once the controls are hidden, nobody could stop it.
      this.setPlaying(this.#root.offsetParent !== null);
    };
    const delay = Number(speed.value) + (this.frame === this.last ? this.#show.rest : 0);
    clearTimeout(this.#timer);
    this.#timer = playing ? setTimeout(advance, delay) : undefined;
    play.textContent = playing ? "Pause" : "Play";
    // A screen reader would never stop talking while it plays.
    caption.setAttribute("aria-live", playing ? "off" : "polite");
  }

  #toggle() {
    const playing = this.#timer === undefined;
    if (playing && this.frame === this.last) this.#display(0);
    this.setPlaying(playing);
  }

  /** @param {number} wanted */
  #display(wanted) {
    const { caption, slider, position, back, next } = this.#parts;
    const frame = Math.max(0, Math.min(this.last, wanted));
    const text = this.#captions[frame] ?? "";
    this.frame = frame;
    if (caption.textContent !== text) caption.textContent = text;
    slider.valueAsNumber = frame;
    slider.setAttribute("aria-valuetext", `Step ${frame + 1} of ${this.last + 1}`);
    position.textContent = `${frame + 1} / ${this.last + 1}`;
    position.setAttribute("aria-label", `${position.textContent}: copy a link to this step`);
    position.href = this.#show.link(frame);
    // A disabled button would take the focus with it.
    const focused = document.activeElement;
    if ((focused === back && frame === 0) || (focused === next && frame === this.last)) {
      slider.focus({ preventScroll: true });
    }
    back.disabled = frame === 0;
    next.disabled = frame === this.last;
    this.#show.draw(frame);
  }

  /**
   * The keys work anywhere on the page, except in controls that are not the player's.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const control = document.activeElement?.closest("a, button, input, select, summary, textarea");
    const isForeign = (control && !this.#root.contains(control)) || !this.#root.offsetParent;
    if (isForeign || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const { frame, last } = this;
    const wanted = { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: last }[event.key];
    if (wanted !== undefined) this.go(wanted);
    else if (event.key === " ") this.#toggle();
    else return;
    event.preventDefault();
  }
}
