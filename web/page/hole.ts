// Moves the hole: by pointer, by Shift and an arrow key, or by its row and column.

import { byId } from "./dom.ts";
import type { Picture } from "./picture.ts";
import type { Cell } from "./protocol.ts";

const USUAL: Cell = [1, 2];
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
  cell = USUAL;
  #side = 2;

  constructor(
    readonly picture: Picture,
    readonly moved: (hole: string, gesture?: string) => void,
  ) {
    const { root } = picture;
    // Each press is a gesture of its own, which a drag goes on with.
    let press = 0;
    const follow = (event: MouseEvent) => {
      if (root.classList.contains("picks")) this.#move(picture.cellAt(event), `press ${press}`);
    };
    root.onclick = follow;
    root.onpointerdown = root.onpointermove = (event) => {
      if (event.type === "pointerdown") press += 1;
      // A finger that moves is scrolling.
      if (event.buttons === 1 && event.pointerType === "mouse") follow(event);
    };
    addEventListener("keydown", (event) => {
      const by = MOVES[event.key];
      const isOther = event.altKey || event.ctrlKey || event.metaKey;
      const isInField = event.target === rowField || event.target === colField;
      if (isInField || !by || !event.shiftKey || isOther || !root.offsetParent) return;
      event.preventDefault();
      this.#move([this.cell[0] + by[0], this.cell[1] + by[1]], "arrows");
    });
    for (const field of [rowField, colField]) {
      // A field may be blank on the way to another number.
      field.oninput = () => field.value && this.#move([+rowField.value, +colField.value], field.id);
      field.onblur = () => this.#fill();
    }
  }

  /** Shows the cell nearest to a text such as `1,2`. Returns whether that is the text's own. */
  show(text: string | undefined, side: number): boolean {
    const [row = 0, col = 0] = text?.split(",").map((part) => Number(part) || 0) ?? USUAL;
    this.#side = side;
    this.cell = this.#onBoard([row, col]);
    rowField.max = colField.max = `${side - 1}`;
    this.#fill();
    return text === undefined || `${this.cell}` === text;
  }

  #move(wanted: Cell | undefined, gesture: string): void {
    const cell = this.#onBoard(wanted ?? this.cell);
    if (`${cell}` === `${this.cell}`) return;
    status.textContent = `The hole is in row ${cell[0]}, column ${cell[1]}.`;
    this.moved(`${cell}`, gesture);
  }

  #onBoard(cell: Cell): Cell {
    const index = (wanted: number) => Math.max(0, Math.min(this.#side - 1, Math.trunc(wanted)));
    return [index(cell[0]), index(cell[1])];
  }

  #fill(): void {
    [rowField.valueAsNumber, colField.valueAsNumber] = this.cell;
  }
}
