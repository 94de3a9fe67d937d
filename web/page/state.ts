// All that the page shows follows from one state. Controls change it, and the views draw it.

import type { Settings } from "./protocol.ts";

export type ViewName = "check" | "explore";

export interface State {
  view: ViewName;
  /** Each view's settings, as a link spells them. One that is missing has its default. */
  check: Settings;
  explore: Settings;
  /** What is checked until the text is edited: its bytes may be in any encoding, or too many. */
  file?: OpenedFile | undefined;
  /** What is wrong with the link or the files that came last. Any change clears it. */
  problems?: string[];
}

/** What the page opens with. Explore is at its first step, from which a clicker can go forward. */
export const OPENING: State = { view: "check", check: {}, explore: { step: "1" } };

export interface OpenedFile {
  name: string;
  size: number;
  /** Missing if there are too many to read, or to keep in the history. */
  bytes?: Uint8Array<ArrayBuffer> | undefined;
}

/** What is checked, and how. This is the part of the state that Undo and Redo bring back. */
type Version = Pick<State, "check" | "file">;

/** Each version may hold a large file, so the oldest ones are forgotten. */
const MOST_VERSIONS = 200;

export class Store {
  /** Is told of each change, and whether it goes on from the one before. */
  onchange: (continues: boolean) => void = () => {};
  #gesture: string | undefined;
  /** The versions that Undo and Redo lead to. The nearest one is the last of each list. */
  #earlier: Version[] = [];
  #later: Version[] = [];

  constructor(public state: State) {}

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  get canRedo(): boolean {
    return this.#later.length > 0;
  }

  /** Changes in a row with one `gesture`, such as typing, make one step for Back and for Undo. */
  change(changes: Partial<State>, gesture?: string): void {
    const continues = gesture !== undefined && gesture === this.#gesture;
    if (!continues) this.#keepVersionBefore({ ...this.state, ...changes });
    this.#apply(changes, gesture, continues);
  }

  undo(): void {
    this.#travel(this.#earlier, this.#later);
  }

  redo(): void {
    this.#travel(this.#later, this.#earlier);
  }

  /** Takes the state that Back, Forward or a link has led to. Undo can take that back too. */
  restore(state: State): void {
    this.#keepVersionBefore(state);
    this.state = state;
    this.#gesture = undefined;
  }

  #apply(changes: Partial<State>, gesture?: string, continues = false): void {
    this.state = { ...this.state, problems: [], ...changes };
    this.#gesture = gesture;
    this.onchange(continues);
  }

  #keepVersionBefore(next: State): void {
    const { check, file } = this.state;
    if (next.file === file && JSON.stringify(next.check) === JSON.stringify(check)) return;
    this.#earlier = [...this.#earlier, { check, file }].slice(-MOST_VERSIONS);
    this.#later = [];
  }

  #travel(from: Version[], to: Version[]): void {
    const version = from.pop();
    if (!version) return;
    const { check, file } = this.state;
    to.push({ check, file });
    this.#apply(version);
  }
}
