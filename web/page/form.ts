// A form whose named fields show a view's settings.

import { typingGesture } from "./gesture.ts";
import type { Settings } from "./protocol.ts";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export class Form {
  readonly #fields: Field[];
  readonly #defaults: Settings;

  /** @param edited Gets the field's name, and a gesture if it is being typed in. */
  constructor(
    readonly root: HTMLFormElement,
    edited: (name: string, gesture: string | undefined) => void,
  ) {
    this.#fields = [...root.querySelectorAll<Field>("[name]")];
    this.#defaults = values(this.#fields);
    root.onsubmit = () => false;
    root.oninput = ({ target }) => {
      const { name, type } = target as Field;
      if (name) edited(name, type.startsWith("text") ? typingGesture() : undefined);
    };
  }

  /** What differs from the defaults, exactly as it was typed. */
  get changes(): Settings {
    const entries = Object.entries(values(this.#fields));
    return Object.fromEntries(entries.filter(([name, value]) => value !== this.#defaults[name]));
  }

  /** What the enabled fields ask for. A blank one is left out. */
  get settings(): Settings {
    const enabled = values(this.#fields.filter((field) => !field.matches(":disabled")));
    const trimmed = Object.entries(enabled).map(([name, value]) => [name, value.trim()]);
    return Object.fromEntries(trimmed.filter(([, value]) => value !== ""));
  }

  /** Returns a message for each value that is not on offer. Its field shows the default. */
  show(settings: Settings): string[] {
    return Object.entries(this.#defaults).flatMap(([name, usual]) => {
      const value = settings[name] ?? usual;
      const named = this.#fields.filter((field) => field.name === name);
      if (named.some((field) => fill(field, value))) return [];
      named.some((field) => fill(field, usual));
      return [refusal(name, value)];
    });
  }
}

export function refusal(name: string, value: string): string {
  return `the link asks for ${name}=${value.slice(0, 40)}, which this page does not offer`;
}

const isTicked = (field: Field): field is HTMLInputElement =>
  field.type === "checkbox" || field.type === "radio";

/** A checkbox is `1` or `0`. */
function values(fields: Field[]): Settings {
  const settings: Settings = {};
  for (const field of fields) {
    if (!isTicked(field)) settings[field.name] = field.value;
    else if (field.type === "checkbox") settings[field.name] = field.checked ? "1" : "0";
    else if (field.checked) settings[field.name] = field.value;
  }
  return settings;
}

/** Whether the field can have this value. */
function fill(field: Field, value: string): boolean {
  if (isTicked(field)) {
    const values = field.type === "radio" ? [field.value] : ["1", "0"];
    if (values.includes(value)) field.checked = value === values[0];
    return values.includes(value);
  }
  const fits =
    !(field instanceof HTMLSelectElement) ||
    [...field.options].some((option) => option.value === value);
  if (fits && field.value !== value) field.value = value;
  return fits;
}
