// Runs the library off the page's thread. Its first message is the module, and the rest are jobs.

import { initSync, Library } from "#binding";
import type { Job, Reply } from "./protocol.ts";

function perform(library: Library, { settings, output }: Job): void {
  const answer = library.run(JSON.stringify(settings), output);
  const bytes = answer.bytes;
  const reply: Reply = { ...JSON.parse(answer.json), bytes };
  answer.free();
  self.postMessage(reply, { transfer: [bytes.buffer] });
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  initSync({ module });
  const library = new Library();
  self.onmessage = ({ data }: MessageEvent<Job>) => perform(library, data);
};
