// Finding and making elements. Text only ever enters the page as text nodes.

/** The element of the page that has this id, and must be of this type. */
export function byId<T>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, label: string, act: () => unknown): HTMLElement {
  return Object.assign(element("button", className, label), { type: "button", onclick: act });
}

/** The library's messages are clauses: they start in lower case, and have no full stop. */
export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
}

/** A message as a sentence, with what it quotes in backticks set as code. */
export function prose(message: string): HTMLElement {
  const parts = sentence(message).split(/`([^`]+)`/);
  return element("span", "", ...alternate(parts, "code"));
}

/** Wraps every second piece of a text in an element. */
export function alternate(pieces: string[], tag: "code" | "mark"): (Node | string)[] {
  return pieces.map((piece, index) => (index % 2 ? element(tag, "", piece) : piece));
}

/** Replaces children unless they read the same, which a screen reader would then read again. */
export function update(root: HTMLElement, children: HTMLElement[]): void {
  const text = children.map((child) => child.textContent).join("");
  if (text !== root.textContent) root.replaceChildren(...children);
}

/** Fills a list with a sentence for each message. */
export function list(root: HTMLElement, messages: string[]): void {
  const items = messages.map((message) => element("li", "", prose(message)));
  update(root, items);
}
