// A state as a link, and back. docs/web.md gives the format.

import type { Settings } from "./protocol.ts";
import { OPENING, type State } from "./state.ts";

/** Chat programs and address bars cut longer links. */
const MOST_LINKED = 30_000;

const DAMAGED = "this link is damaged, so the page may not show what was meant. Ask for it again";
const CUT =
  "this link lacks some or all of the program's output. Ask for the output's file, and open that";

/** Whether a link can hold all that the current view shows. */
export function fitsLink({ view, check: { output = "" }, file }: State): boolean {
  return view !== "check" || (output.length <= MOST_LINKED && (output !== "" || !file?.size));
}

/** The output comes last and its length before it, so that a link that was cut short tells. */
export function link(state: State): string {
  const { output, ...settings } = state[state.view];
  const query = new URLSearchParams({ view: state.view, ...settings });
  if (output !== undefined) query.set("length", `${output.length || (state.file?.size ?? 0)}`);
  if (output !== undefined && fitsLink(state)) query.set("output", output);
  const fragment = `${query}`.replaceAll(/%2C|%3A/g, decodeURIComponent);
  return `${location.href.split("#")[0]}#${fragment}`;
}

/** The state that a link's fragment asks for. The other view stays as it was `before`. */
export function follow(fragment: string, before: State): State {
  const query: Settings = Object.fromEntries(new URLSearchParams(fragment));
  const { view = "check", length, ...settings } = query;
  const isWhole = isWellFormed(fragment) && ["check", "explore"].includes(view);
  const problems = isWhole ? [] : [DAMAGED];
  if (view === "explore") {
    const explore = Object.keys(settings).length > 0 ? settings : OPENING.explore;
    return { ...before, view, explore, problems };
  }
  // A verdict on a part of the output would blame the program for the link.
  if (length !== undefined && (!isWhole || `${settings.output?.length}` !== length)) {
    settings.output = "";
    problems.splice(0, 1, CUT);
  }
  return { ...before, view: "check", check: settings, file: undefined, problems };
}

function isWellFormed(fragment: string): boolean {
  try {
    decodeURIComponent(fragment);
  } catch {
    return false;
  }
  return fragment.split("&").every((part) => part === "" || part.includes("="));
}
