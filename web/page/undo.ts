// The buttons and keys for Undo and Redo. The browser's own history of a text box is of no use
// here, since it forgets everything when a script replaces the text, and knows nothing of files.

import { byId } from "./dom.ts";
import type { Store } from "./state.ts";

const undo = byId("undo", HTMLButtonElement);
const redo = byId("redo", HTMLButtonElement);

export function connectUndo(store: Store): void {
  undo.onclick = () => store.undo();
  redo.onclick = () => store.redo();
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    const key = event.key.toLowerCase();
    if (!isShortcut || !["z", "y"].includes(key) || store.state.view !== "check") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
  // These come from the browser's Edit menu, or from shaking a phone.
  byId("check", HTMLElement).addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    if (event.inputType === "historyRedo") store.redo();
    else store.undo();
  });
}

export function showUndo(store: Store): void {
  undo.disabled = !store.canUndo;
  redo.disabled = !store.canRedo;
}
