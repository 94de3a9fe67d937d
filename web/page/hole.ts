// Moves the hole: by pointer, by the arrow keys, or by its row and column.

import { byId } from "./dom.ts";
import type { Picture } from "./picture.ts";
import type { Cell } from "./protocol.ts";

const MOVES: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const rowField = byId("row", HTMLInputElement);
const colField = byId("col", HTMLInputElement);
const status = byId("hole-status", HTMLElement);

export class Hole {
  cell: Cell = [0, 0];
  #side = 2;

  constructor(
    readonly picture: Picture,
    readonly moved: () => void,
  ) {
    const { root } = picture;
    const follow = (event: MouseEvent) => this.#move(picture.cellAt(event) ?? this.cell);
    root.onclick = follow;
    // A finger that moves is scrolling.
    root.onpointerdown = root.onpointermove = (event) => {
      if (event.buttons === 1 && event.pointerType === "mouse") follow(event);
    };
    root.onkeydown = (event) => {
      const by = MOVES[event.key];
      if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#move([this.cell[0] + by[0], this.cell[1] + by[1]]);
    };
    for (const field of [rowField, colField]) {
      // A field may be blank on the way to another number.
      field.oninput = () => field.value && this.#move([+rowField.value, +colField.value]);
      field.onblur = () => this.#put(this.cell);
    }
  }

  /** Whether the text, such as `1,2`, names a cell of the board. */
  restore(text: string): boolean {
    const [row = 0, col = 0] = text.split(",").map((part) => Number(part) || 0);
    this.#put([row, col]);
    return `${this.cell}` === text;
  }

  resize(side: number): void {
    this.#side = side;
    rowField.max = colField.max = `${side - 1}`;
    this.#put(this.cell);
  }

  #move(cell: Cell): void {
    const before = `${this.cell}`;
    this.#put(cell);
    if (`${this.cell}` === before) return;
    status.textContent = `The hole is in row ${this.cell[0]}, column ${this.cell[1]}.`;
    this.moved();
  }

  #put(cell: Cell): void {
    const onBoard = (index: number) => Math.max(0, Math.min(this.#side - 1, Math.trunc(index)));
    this.cell = [onBoard(cell[0]), onBoard(cell[1])];
    [rowField.valueAsNumber, colField.valueAsNumber] = this.cell;
    this.picture.mark([[...this.cell, 1, 1]]);
  }
}
