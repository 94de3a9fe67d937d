// "Take it away": the file, the command that makes the same one, and a link.

import { byId, sentence } from "./dom.ts";
import { Engine } from "./engine.ts";
import { file } from "./picture.ts";
import { command, link, read } from "./settings.ts";
import type { Download, View } from "./view.ts";

const form = byId("takeaway", HTMLFormElement);
const save = byId("download", HTMLButtonElement);
const contents = byId("contents", HTMLElement);
const line = byId("command", HTMLElement);
const address = byId("link", HTMLAnchorElement);
const status = byId("taken", HTMLElement);
const choices = [...form.querySelectorAll<HTMLInputElement>("[name=format]")];
const engine = new Engine(save);

/** Offers what a view shows now, at the end of that view. */
export function offer(view: View): void {
  if (form.parentElement !== view.root) view.root.append(form);
  for (const choice of choices) choice.disabled = !(choice.value in view.formats);
  if (choices[0] && !read(form).format) choices[0].checked = true;
  const { format, dark } = read(form);
  form.hidden = format === undefined;
  if (format === undefined) return;

  const download = view.download(format, { theme: dark === "1" ? "dark" : "light" });
  const state = view.state();
  const canLink = typeof state !== "string";
  contents.textContent = `${download.name}: ${view.formats[format]}`;
  line.textContent = command(download.words);
  address.href = link({ view: view.name, ...(canLink && state) });
  form.oninput = () => offer(view);
  save.onclick = () => make(download);
  byId("copy-command", HTMLElement).onclick = () => copy(line.textContent, "command");
  address.onclick = (event) => {
    event.preventDefault();
    if (canLink) void copy(address.href, "link");
    else status.textContent = state;
  };
}

function make({ name, job }: Download): void {
  status.textContent = `Making ${name}…`;
  engine.run(job, ({ figure, bytes, error }) => {
    if (!figure || !bytes) {
      status.textContent = sentence(error ?? "there is no board to draw");
      return;
    }
    const href = URL.createObjectURL(file(figure, bytes));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    status.textContent = [`made ${name}`, ...figure.warnings].map(sentence).join(" ");
  });
}

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = `Copied the ${what}.`;
  } catch {
    // Browsers keep the clipboard from pages in a frame, and from those served without HTTPS.
    const shown = new Text(text);
    status.replaceChildren(`Copy the ${what} from here: `, shown);
    getSelection()?.setBaseAndExtent(shown, 0, shown, shown.length);
  }
}
