// Keeps the state in the tab's history: what fits in the address, and all of it in the entry.

import { follow, link } from "./link.ts";
import type { State } from "./state.ts";

/** Milliseconds between two writes. Safari allows a hundred in thirty seconds. */
const PAUSE = 350;
/** Firefox refuses an entry of over 16 MB. */
const MOST_KEPT = 10e6;

export class History {
  #unwritten: State | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    // The address is about to be copied, or reloaded.
    for (const type of ["blur", "beforeunload"]) addEventListener(type, () => this.#flush());
  }

  /** The state of the entry that the tab is at. A new one has only its address. */
  arrive(before: State): State {
    this.#unwritten = undefined;
    const state: State = history.state ?? follow(location.hash.slice(1), before);
    if (!history.state) write("replaceState", state, location.href);
    return state;
  }

  /** Adds an entry, unless the change `continues` the one before. */
  record(state: State, continues: boolean): void {
    if (continues) {
      this.#unwritten = state;
      if (this.#pause === undefined) this.#flush();
    } else {
      this.#flush();
      write("pushState", state);
    }
  }

  #flush(): void {
    clearTimeout(this.#pause);
    this.#pause = this.#unwritten && setTimeout(() => this.#flush(), PAUSE);
    if (this.#unwritten) write("replaceState", this.#unwritten);
    this.#unwritten = undefined;
  }
}

function write(method: "pushState" | "replaceState", state: State, address = link(state)): void {
  const { file } = state;
  const kept = file && file.size > MOST_KEPT ? { ...file, bytes: undefined } : file;
  try {
    history[method]({ ...state, file: kept }, "", address);
  } catch (refusal) {
    // The page works without its history, and the next change catches up.
    console.warn(refusal);
  }
}
