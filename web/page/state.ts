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

export interface OpenedFile {
  name: string;
  size: number;
  /** Missing if there are too many to read, or to keep in the history. */
  bytes?: Uint8Array<ArrayBuffer> | undefined;
}

export class Store {
  state: State = { view: "check", check: {}, explore: {} };
  /** Is told of each change, and whether it goes on from the one before. */
  onchange: (continues: boolean) => void = () => {};
  #gesture: string | undefined;

  /** Changes in a row with one `gesture`, such as typing, make one step of the history. */
  change(changes: Partial<State>, gesture?: string): void {
    const continues = gesture !== undefined && gesture === this.#gesture;
    this.state = { ...this.state, problems: [], ...changes };
    this.#gesture = gesture;
    this.onchange(continues);
  }

  /** Takes a state from the history, to which that adds nothing. */
  restore(state: State): void {
    this.state = state;
    this.#gesture = undefined;
  }
}
