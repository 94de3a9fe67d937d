// Makes files. Each has a worker and a line of its own, so none waits for or replaces another.

import { button, byId, element, sentence } from "./dom.ts";
import { Engine } from "./engine.ts";
import { file } from "./picture.ts";
import type { Download } from "./view.ts";

/** A file that would have more bytes is made only after asking. */
const LARGE = 20e6;

const lines = byId("downloads", HTMLElement);

export function make(download: Download): void {
  for (const line of lines.querySelectorAll(".done")) line.remove();
  void run(download, lines.appendChild(element("li", "")), LARGE);
}

async function run(download: Download, line: HTMLElement, most?: number): Promise<void> {
  const { name, job } = download;
  const engine = new Engine();
  const cancel = button("link", "Cancel", () => {
    engine.stop();
    line.remove();
  });
  line.replaceChildren(`Making ${name}… `, cancel);
  line.scrollIntoView({ block: "nearest" });
  const settings = { ...job.settings, ...(most && { "most-bytes": `${most}` }) };
  const { figure, bytes, error } = await engine.run({ ...job, settings });
  engine.stop();

  if (figure?.estimate) {
    const megabytes = Number((figure.estimate / 1e6).toPrecision(2));
    const proceed = button("link", "Make it anyway", () => run(download, line));
    line.replaceChildren(`${name} would have about ${megabytes} MB. `, proceed, " ", cancel);
    return;
  }
  if (figure && bytes) save(file(figure, bytes), name);
  const messages = figure ? [`made ${name}`, ...figure.warnings] : [`${name} was not made`, error];
  line.replaceChildren(messages.flatMap((text) => (text ? [sentence(text)] : [])).join(" "));
  line.className = "done";
}

function save(contents: Blob, name: string): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
