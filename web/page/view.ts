// What the two halves of the page have in common.

import type { Job, Settings } from "./protocol.ts";
import type { State } from "./state.ts";

export interface View {
  readonly root: HTMLElement;
  /** The extensions that can be downloaded now, each with what its file would show. */
  readonly formats: Record<string, string>;
  /** Returns a message for each setting that it can't follow. */
  show(state: State): string[];
  download(format: string, look: Settings): Download;
}

export interface Download {
  name: string;
  job: Job;
  /** The command's arguments that make the same file. */
  words: string[];
}

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** The settings of a figure that lies on the page itself. */
export function onScreen(settings: Settings): Settings {
  return { ...settings, theme: darkScheme.matches ? "dark" : "light", background: "none" };
}
