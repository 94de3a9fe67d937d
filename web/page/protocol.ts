// What the page asks of the binding in ../src, and what comes back.

/** Choices by the names that the forms, the links and the command's flags all give them. */
export type Settings = Record<string, string>;

export interface Job {
  settings: Settings;
  /** The program's output, if it is to be checked. A file's text comes back in the reply. */
  output?: Blob;
}

export type Cell = [row: number, col: number];
export type Box = [left: number, top: number, width: number, height: number];

/** A panel of a figure, in the figure's pixels. */
export interface Place {
  /** With its heading and axes. */
  bounds: Box;
  board: Board | null;
}

export interface Board {
  bounds: Box;
  /** The cell that is drawn at the top left. */
  first: Cell;
  rows: number;
  cols: number;
}

export interface Figure {
  format: string;
  size: [width: number, height: number];
  places: Place[];
  description: string;
  captions: string[];
  warnings: string[];
}

export interface Excerpt {
  line: number;
  /** The text in pieces, of which every second one is at fault. */
  pieces: string[];
}

export interface Fault {
  message: string;
  cells: Cell[];
  line: number;
  excerpt: Excerpt | null;
}

export interface Hint {
  heading: string;
  message: string;
  call?: { top: number; left: number; size: number } | null;
}

/** What `check --json` prints, and more. */
export interface Outcome {
  verdict: string;
  heading: string;
  meaning: string;
  passes: boolean;
  rows: number | null;
  cols: number | null;
  hole: Cell | null;
  faults: Fault[];
  fault_count: number;
  hints: Hint[];
  notes: string[];
  /** The input that the program was given, as `n` and `hole`. */
  asked?: Settings | null;
  /** Around the first fault, if the board is too large for labels. */
  crop?: string | null;
  /** What the marks for the cause mean. */
  key?: string | null;
}

export interface Reply {
  outcome?: Outcome | null;
  figure?: Figure | null;
  /** The figure's file. */
  bytes?: Uint8Array<ArrayBuffer>;
  /** Why there is no figure. */
  error?: string;
  text?: string | undefined;
}

/** The most bytes that the editor shows. Laying out more would stall the page. */
export const EDITABLE = 200_000;
