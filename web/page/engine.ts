// Hands jobs to a worker, which is stopped if it takes too long. The page itself never waits.

import { XzReadableStream } from "xz-decompress";
import { byId } from "./dom.ts";
import type { Job, Reply } from "./protocol.ts";

/** Milliseconds after which a job is given up. */
const PATIENCE = 60_000;
/** Milliseconds after which a job gives way to a newer one. */
const GRACE = 500;
const WAY_OUT = "Try a smaller board, or the plot-tiles command";

const source = (id: string) => byId(id, HTMLScriptElement).text;
const script = URL.createObjectURL(new Blob([source("worker")], { type: "text/javascript" }));
const library = (async () => {
  const packed = await (await fetch(`data:;base64,${source("library")}`)).blob();
  const unpacked = new Response(new XzReadableStream(packed.stream()));
  return WebAssembly.compile(await unpacked.arrayBuffer());
})();

type Order = [job: Job, deliver: (reply: Reply) => void];

/** Does one job at a time. Of those that come meanwhile, only the newest is kept. */
export class Engine {
  #worker: Worker | undefined;
  #waiting: Order | undefined;
  #running: { since: number; abandon: () => void } | undefined;

  /** `status` is marked busy while there is work. */
  constructor(readonly status: HTMLElement) {}

  run(...order: Order): void {
    this.#waiting = order;
    this.status.ariaBusy = "true";
    const running = this.#running;
    if (running) setTimeout(running.abandon, running.since + GRACE - performance.now());
    else library.then(this.#next, () => order[1]({ error: "this browser can't run WebAssembly" }));
  }

  #next = (module: WebAssembly.Module): void => {
    if (this.#running || !this.#waiting) return;
    const [job, deliver] = this.#waiting;
    const worker = this.#worker ?? new Worker(script);
    if (worker !== this.#worker) worker.postMessage(module);

    const finish = (reply: Reply | undefined, keepsWorker = false) => {
      if (this.#running !== running) return;
      clearTimeout(deadline);
      if (!keepsWorker) worker.terminate();
      this.#worker = keepsWorker ? worker : undefined;
      this.#running = undefined;
      if (reply) deliver(reply);
      this.status.ariaBusy = `${this.#waiting !== undefined}`;
      this.#next(module);
    };
    const running = { since: performance.now(), abandon: () => finish(undefined) };
    const deadline = setTimeout(finish, PATIENCE, {
      error: `this took over a minute, and was stopped. ${WAY_OUT}`,
    });
    worker.onmessage = ({ data }) => finish(data, true);
    worker.onerror = () =>
      finish({ error: `the browser could not read this, or had no memory for it. ${WAY_OUT}` });
    this.#worker = worker;
    this.#running = running;
    this.#waiting = undefined;
    worker.postMessage(job);
  };
}
