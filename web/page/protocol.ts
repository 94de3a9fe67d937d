// What the page asks of the binding in ../src, and what comes back.

import type { Step } from "../../src/draw/render/player.js";

/** Choices by the names that the forms, the links and the command's flags all give them. */
export type Settings = Record<string, string>;

export interface Job {
  settings: Settings;
  /** The program's output, if it is to be checked. */
  output?: Uint8Array;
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
  steps: Step[];
  warnings: string[];
  /** Roughly the file's bytes, if it was not written because they are over `most-bytes`. */
  estimate?: number;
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
  basis: "observed" | "inferred" | "alternative";
  message: string;
  call?: { top: number; left: number; size: number } | null;
}

/** What `check --json` prints, and more. */
export interface Outcome {
  verdict: string;
  headline: string;
  /** Whether the tiling is right but its text is not. The headline then has the first hint. */
  rejected: boolean;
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
  /** The cell to zoom in on: where the run goes wrong, or else the first fault or the hole. */
  focus?: Cell | null;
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
  /** The output's side, if the input has that in the place of n. */
  side?: number | null;
}
