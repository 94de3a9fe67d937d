// Groups keystrokes into the steps that Undo takes back, as a text editor does.

/** The kinds of edit that make one step when they follow each other. A paste is not among them. */
const KINDS: Record<string, string> = {
  insertText: "typing",
  insertLineBreak: "typing",
  insertCompositionText: "typing",
  deleteContentBackward: "deleting",
  deleteContentForward: "deleting",
};

let steps = 0;
/** The kind of the latest edit, and where it left the cursor. */
let latest: { kind: string | undefined; field: Element; cursor: number | null } | undefined;

/** Returns the name of the step that the latest edit of a text field belongs to. */
export function typingGesture(): string {
  return `typing ${steps}`;
}

function isTextField(target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

addEventListener("beforeinput", ({ inputType, target }) => {
  if (!isTextField(target)) return;
  const kind = KINDS[inputType];
  const isSameKind = kind !== undefined && kind === latest?.kind;
  const hasSelection = target.selectionStart !== target.selectionEnd;
  const isSamePlace = target === latest?.field && target.selectionStart === latest.cursor;
  if (!isSameKind || !isSamePlace || hasSelection) steps += 1;
  latest = { kind, field: target, cursor: null };
});

addEventListener("input", ({ target }) => {
  if (latest && isTextField(target)) latest.cursor = target.selectionStart;
});
