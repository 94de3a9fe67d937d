// Runs the library off the page's thread. Its first message is the module, and the rest are jobs.

import { decode, initSync, run } from "#binding";
import { EDITABLE, type Job, type Reply } from "./protocol.ts";

async function perform({ settings, output }: Job): Promise<Reply> {
  const printed = output && new Uint8Array(await output.arrayBuffer());
  const answer = run(JSON.stringify(settings), printed);
  const reply: Reply = { ...JSON.parse(answer.json), bytes: answer.bytes };
  answer.free();
  if (printed && output instanceof File && output.size <= EDITABLE) reply.text = decode(printed);
  return reply;
}

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else perform(data).then((reply) => self.postMessage(reply), reportError);
};
