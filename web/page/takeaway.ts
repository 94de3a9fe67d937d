// "Take it away": the file, the command that makes the same one, and a link.

import { share } from "../../src/draw/render/player.js";
import { command } from "./command.ts";
import { byId } from "./dom.ts";
import { make } from "./download.ts";
import { Form } from "./form.ts";
import { fitsLink, link } from "./link.ts";
import type { State } from "./state.ts";
import type { View } from "./view.ts";

const save = byId("download", HTMLButtonElement);
const contents = byId("contents", HTMLElement);
const line = byId("command", HTMLElement);
const address = byId("link", HTMLAnchorElement);
const unlinked = byId("unlinked", HTMLElement);
const shared = byId("shared", HTMLElement);

let refresh = () => {};
const form = new Form(byId("takeaway", HTMLFormElement), () => refresh());
const choices = [...form.root.querySelectorAll<HTMLInputElement>("[name=format]")];

byId("copy-command", HTMLElement).onclick = () => share(line.textContent, shared);
address.onclick = (event) => {
  event.preventDefault();
  void share(address.href, shared);
};

/** Offers what a view shows now, at the end of that view. There is a link even with no figure. */
export function offer(view: View, state: State): void {
  refresh = () => offer(view, state);
  if (form.root.parentElement !== view.root) view.root.append(form.root);
  address.href = link(state);
  address.hidden = !fitsLink(state);
  unlinked.hidden = !address.hidden;

  const hasFigure = Object.keys(view.formats).length > 0;
  form.root.classList.toggle("bare", !hasFigure);
  if (hasFigure) offerFile(view);
  const copied = shared.querySelector("input")?.value ?? "";
  shared.hidden ||= ![address.href, line.textContent].includes(copied);
}

function offerFile(view: View): void {
  for (const choice of choices) choice.disabled = !(choice.value in view.formats);
  if (choices[0] && !form.settings.format) choices[0].checked = true;
  const { format = "", dark } = form.settings;
  const download = view.download(format, { theme: dark === "1" ? "dark" : "light" });
  contents.textContent = `${download.name}: ${view.formats[format]}`;
  line.textContent = command(download.words);
  save.onclick = () => make(download);
}
