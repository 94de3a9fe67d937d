// Texts and files as the state holds them. They are read here and at once, since WebKit can't read
// a file in a worker, and no browser can once the program has written it again.

import type { OpenedFile } from "./state.ts";

/** A browser may not have the memory for more. It is a board of 2048×2048, with room to spare. */
export const MOST_MEGABYTES = 64;
/** Laying out more in the editor would stall the page. */
const MOST_SHOWN = { characters: 200_000, lines: 5000 };

/** What a program printed. The text is blank if the editor can't show it. */
export interface Printed {
  output: string;
  file?: OpenedFile | undefined;
}

export function fitsEditor(text: string): boolean {
  return text.length <= MOST_SHOWN.characters && text.split("\n").length <= MOST_SHOWN.lines;
}

export function fromText(output: string): Printed {
  if (fitsEditor(output)) return { output };
  const bytes = new TextEncoder().encode(output);
  return { output: "", file: { name: "output.txt", size: bytes.length, bytes } };
}

export async function fromFile(source: File): Promise<Printed> {
  const { name, size } = source;
  if (size > MOST_MEGABYTES * 1e6) return { output: "", file: { name, size } };
  const bytes = new Uint8Array(await source.arrayBuffer());
  const text = size <= MOST_SHOWN.characters ? await decode(source) : "";
  const isShown = fitsEditor(text) && !text.includes("\0");
  return { output: isShown ? text : "", file: { name, size, bytes } };
}

/** As the library does it: UTF-8, or what a byte-order mark says. `text()` ignores the mark. */
export function decode(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, "utf-8");
  });
}
