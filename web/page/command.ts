// Settings as the command's flags.

import type { Settings } from "./protocol.ts";

const SWITCHES = [
  ...["labels", "grid", "pretend-holes", "explode", "any-shape"],
  ...["tree", "zoom", "captions", "motion"],
];
const DEFAULTS: Settings = {
  palette: "distinct",
  dialect: "assignment",
  theme: "light",
  sequence: "proof",
  depth: "1",
};

/** Leaves out what the command assumes anyway. */
export function flags(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([name, value]) => {
    if (SWITCHES.includes(name)) return value === "1" ? [`--${name}`] : [];
    return value === DEFAULTS[name] ? [] : [name === "n" ? "-n" : `--${name}`, value];
  });
}

/** A line for a POSIX shell. No word ends its quotes in PowerShell either, where ’ is one too. */
export function command(words: string[]): string {
  const quote = (word: string) =>
    /^[\w,./:=-]+$/.test(word) ? word : `'${word.replaceAll(/['‘-‛]/g, `'"$&"'`)}'`;
  return ["plot-tiles", ...words].map(quote).join(" ");
}
