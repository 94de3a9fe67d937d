// Forms, links and commands all spell the same settings. docs/web.md gives the links' format.

import { darkScheme } from "./dom.ts";
import type { Settings } from "./protocol.ts";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const fields = (form: HTMLFormElement) => [...form.querySelectorAll<Field>("[name]")];
const isTicked = (field: Field): field is HTMLInputElement =>
  field.type === "checkbox" || field.type === "radio";

/** What a form's enabled fields say. A checkbox is `1` or `0`, and a blank field is left out. */
export function read(form: HTMLFormElement): Settings {
  const settings: Settings = {};
  for (const field of fields(form).filter((field) => !field.matches(":disabled"))) {
    if (!isTicked(field)) settings[field.name] = field.value.trim();
    else if (field.type === "checkbox") settings[field.name] = field.checked ? "1" : "0";
    else if (field.checked) settings[field.name] = field.value;
  }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== ""));
}

/** Resets a form, and fills it in. Returns a message for each value that is not on offer. */
export function write(form: HTMLFormElement, settings: Settings): string[] {
  form.reset();
  return Object.entries(settings).flatMap(([name, value]) => {
    const named = fields(form).filter((field) => field.name === name);
    const taken = named.filter((field) => fill(field, value));
    return named.length > 0 && taken.length === 0 ? [refusal(name, value)] : [];
  });
}

export function refusal(name: string, value: string): string {
  return `the link asks for ${name}=${value.slice(0, 40)}, which this page does not offer`;
}

/** Whether the field can have this value. */
function fill(field: Field, value: string): boolean {
  if (isTicked(field)) {
    const values = field.type === "radio" ? [field.value] : ["1", "0"];
    if (values.includes(value)) field.checked = value === values[0];
    return values.includes(value);
  }
  const fits =
    !(field instanceof HTMLSelectElement) || [...field.options].some((it) => it.value === value);
  if (fits) field.value = value;
  return fits;
}

/** The settings of a figure that lies on the page itself. */
export function onScreen(settings: Settings): Settings {
  return { ...settings, theme: darkScheme.matches ? "dark" : "light", background: "none" };
}

export function link(settings: Settings): string {
  const fragment = `${new URLSearchParams(settings)}`.replaceAll("%2C", ",");
  return `${location.href.split("#")[0]}#${fragment}`;
}

export function linked(): Settings {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

const SWITCHES = ["labels", "grid", "pretend-holes", "tree", "any-shape", "captions"];
const DEFAULTS: Settings = {
  palette: "distinct",
  dialect: "assignment",
  theme: "light",
  sequence: "proof",
  depth: "1",
};

/** The command's flags for settings, without those that it assumes anyway. */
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
