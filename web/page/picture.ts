// Shows a figure. Each panel is cut out by itself, so that panels can stack on a narrow screen.

import { element } from "./dom.ts";
import type { Board, Box, Cell, Figure, Place } from "./protocol.ts";

/** Some rows and columns of a board. */
export type Block = [top: number, left: number, rows: number, cols: number];

const TYPES: Record<string, string> = {
  svg: "image/svg+xml",
  pdf: "application/pdf",
  html: "text/html",
};

export function file(figure: Figure, bytes: BlobPart): Blob {
  return new Blob([bytes], { type: TYPES[figure.format] ?? `image/${figure.format}` });
}

export class Picture {
  /** Each board that shows, with an element that lies exactly over its cells. */
  #boards: { board: Board; cover: HTMLElement }[] = [];
  #marked: Block[] = [];
  #address = "";

  constructor(readonly root: HTMLElement) {}

  clear(): void {
    this.#address = "";
    this.#boards = [];
    this.root.replaceChildren();
  }

  /** The old picture stays until the new one is ready, so that steps don't flicker. */
  async show(figure: Figure, bytes: BlobPart): Promise<void> {
    const address = URL.createObjectURL(file(figure, bytes));
    this.#address = address;
    const panels = figure.places.map((place) => panel(figure, place, address));
    await Promise.allSettled(panels.map(({ image }) => image.decode()));
    URL.revokeObjectURL(address);
    if (address !== this.#address) return;
    if (panels[0]) panels[0].image.alt = figure.description;
    this.#boards = panels.flatMap(({ board, cover }) => (board ? [{ board, cover }] : []));
    for (const { board, shape } of panels) {
      this.root.style.setProperty(board ? "--board" : "--tree", `${shape}`);
    }
    this.root.replaceChildren(...panels.map(({ frame }) => frame));
    this.mark(this.#marked);
  }

  /** Rings blocks on every board, in this picture and the next ones. */
  mark(blocks: Block[]): void {
    this.#marked = blocks;
    for (const { board, cover } of this.#boards) {
      const whole: Box = [board.first[1], board.first[0], board.cols, board.rows];
      const ring = ([top, left, rows, cols]: Block) =>
        put(element("i", "ring"), [left, top, cols, rows], whole);
      const isDrawn = ([top, left]: Block) => hasCell(board, [top, left]);
      cover.replaceChildren(...blocks.filter(isDrawn).map(ring));
    }
  }

  cellAt({ clientX, clientY }: MouseEvent): Cell | undefined {
    for (const { board, cover } of this.#boards) {
      const { x, y, width, height } = cover.getBoundingClientRect();
      const row = board.first[0] + Math.floor(((clientY - y) / height) * board.rows);
      const col = board.first[1] + Math.floor(((clientX - x) / width) * board.cols);
      if (hasCell(board, [row, col])) return [row, col];
    }
    return undefined;
  }
}

export function hasCell({ first: [top, left], rows, cols }: Board, [row, col]: Cell): boolean {
  return row >= top && row < top + rows && col >= left && col < left + cols;
}

function panel(figure: Figure, { bounds, board }: Place, address: string) {
  // Outlines and the numbers of faults reach a little beyond a board.
  const rim = Math.min(bounds[2], bounds[3]) / 60;
  const view: Box = [bounds[0] - rim, bounds[1] - rim, bounds[2] + 2 * rim, bounds[3] + 2 * rim];
  const image = Object.assign(new Image(), { src: address, alt: "", draggable: false });
  const cover = element("div", "cells");
  const frame = element("div", "panel", put(image, [0, 0, ...figure.size], view));
  if (board) frame.append(put(cover, board.bounds, view));
  const shape = view[2] / view[3];
  frame.style.setProperty("--shape", `${shape}`);
  return { frame, image, board, cover, shape };
}

/** Lays an element at `box` within a parent that shows `view`. */
function put(child: HTMLElement, box: Box, view: Box): HTMLElement {
  const across = 100 / view[2];
  const down = 100 / view[3];
  child.style.left = `${(box[0] - view[0]) * across}%`;
  child.style.top = `${(box[1] - view[1]) * down}%`;
  child.style.width = `${box[2] * across}%`;
  child.style.height = `${box[3] * down}%`;
  return child;
}
