// Hands jobs to a worker, so that the page itself never waits.

import { XzReadableStream } from "xz-decompress";
import { byId } from "./dom.ts";
import type { Job, Reply } from "./protocol.ts";

const NO_WASM = "this browser can't run the page's WebAssembly. Try another browser";
const FAILED =
  "the work broke off, most likely for lack of memory. The plot-tiles command can take more";

const source = (id: string) => byId(id, HTMLScriptElement).text;
const script = URL.createObjectURL(new Blob([source("worker")], { type: "text/javascript" }));
const library = (async () => {
  const packed = await fetch(`data:;base64,${source("library")}`);
  const unpacked = new Response(packed.body && new XzReadableStream(packed.body));
  return WebAssembly.compile(await unpacked.arrayBuffer());
})().catch(() => undefined);

/** Does one job at a time: the caller awaits each, or stops it. */
export class Engine {
  #worker: Worker | undefined;
  #finish: ((reply: Reply) => void) | undefined;

  run(job: Job): Promise<Reply> {
    return new Promise((finish) => {
      this.#finish = finish;
      void library.then((module) => {
        if (this.#finish !== finish) return;
        if (module) this.#workerFor(module).postMessage(job);
        else this.stop(NO_WASM);
      });
    });
  }

  /** Frees the worker's memory. A job that is under way ends with this error. */
  stop(error = "it was stopped"): void {
    this.#worker?.terminate();
    this.#finish?.({ error });
    this.#worker = this.#finish = undefined;
  }

  #workerFor(module: WebAssembly.Module): Worker {
    if (this.#worker) return this.#worker;
    this.#worker = new Worker(script);
    this.#worker.onmessage = ({ data }) => this.#finish?.(data);
    this.#worker.onerror = () => this.stop(FAILED);
    this.#worker.postMessage(module);
    return this.#worker;
  }
}
