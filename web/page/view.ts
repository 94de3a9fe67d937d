// What the two halves of the page have in common.

import type { Job, Settings } from "./protocol.ts";

export interface View {
  /** In links. */
  readonly name: string;
  readonly root: HTMLElement;
  /** The extensions that can be downloaded now, each with what its file would show. */
  readonly formats: Record<string, string>;
  /** Takes a link's settings. Returns a message for each that it can't follow. */
  restore(settings: Settings): string[];
  refresh(): void;
  /** The settings of a link to what shows now, or why there is none. */
  state(): Settings | string;
  download(format: string, look: Settings): Download;
}

export interface Download {
  name: string;
  job: Job;
  /** The command's arguments that make the same file. */
  words: string[];
}
