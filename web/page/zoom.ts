// Zooms in on a large board, by cropping it around a cell until its labels can be read.

import { byId } from "./dom.ts";
import { hasCell } from "./picture.ts";
import type { Board, Cell, Outcome } from "./protocol.ts";

/** The most cells across that have labels at all, and the most that a phone shows readably. */
const LABELLED_SIDE = 32;
const READABLE_SIDE = 8;

const zoomIn = byId("zoom", HTMLButtonElement);
const zoomOut = byId("whole", HTMLButtonElement);

export class Zoom {
  /** The whole board's rows and columns. */
  #size: Cell = [0, 0];

  /** @param crop Gets a crop such as `0,4:7,11`, or nothing for the whole board. */
  constructor(readonly crop: (corners: string) => void) {
    zoomOut.onclick = () => crop("");
  }

  /** Offers the next closer view of the part of the board that is `shown`. */
  offer(outcome: Outcome | undefined, shown: Board | undefined, isCropped: boolean): void {
    this.#size = [outcome?.rows ?? 0, outcome?.cols ?? 0];
    const across = shown ? Math.max(shown.rows, shown.cols) : 0;
    zoomOut.hidden = !isCropped;
    zoomIn.hidden = across <= READABLE_SIDE;
    if (!shown) return;

    const side = Math.max(READABLE_SIDE, Math.min(LABELLED_SIDE, Math.floor(across / 2)));
    const middle: Cell = [shown.first[0] + shown.rows / 2, shown.first[1] + shown.cols / 2];
    const focus = outcome?.focus && hasCell(shown, outcome.focus) ? outcome.focus : middle;
    const subject = outcome?.fault_count ? "the first fault" : "the hole";
    zoomIn.textContent = isCropped ? "Zoom in further" : `Zoom in on ${subject}`;
    zoomIn.onclick = () => this.crop(this.#around(focus, side));
  }

  /** Goes to the closest view of a cell, if the board is too large to find one cell in. */
  goTo(cell: Cell): void {
    if (Math.max(...this.#size) >= LABELLED_SIDE) this.crop(this.#around(cell, READABLE_SIDE));
  }

  /** Returns the corners of a square that is centred on a cell as far as the board allows. */
  #around([row, col]: Cell, side: number): string {
    const [rows, cols] = this.#size;
    const [top, bottom] = rangeAround(row, side, rows);
    const [left, right] = rangeAround(col, side, cols);
    return `${top},${left}:${bottom},${right}`;
  }
}

function rangeAround(centre: number, length: number, count: number): [first: number, last: number] {
  const first = Math.max(0, Math.min(Math.floor(centre - length / 2), count - length));
  return [first, Math.min(count, first + length) - 1];
}
