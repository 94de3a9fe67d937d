// Hands jobs to a worker, which is stopped if it takes too long. The page itself never waits.

import { XzReadableStream } from "xz-decompress";
import { byId } from "./dom.ts";
import type { Job, Reply } from "./protocol.ts";

/** Milliseconds after which a job is given up. */
const PATIENCE = 60_000;
const TOO_SLOW = "this took over a minute. Try a smaller board, or the plot-tiles command";
const FAILED =
  "the browser ran out of memory, or the file has changed. Open it again, or use the plot-tiles command";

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

  /**
   * @param status Is marked busy while there is work.
   * @param grace The milliseconds after which a job gives way to a newer one.
   */
  constructor(
    readonly status: HTMLElement,
    readonly grace = PATIENCE,
  ) {}

  run(...order: Order): void {
    this.#waiting = order;
    this.status.ariaBusy = "true";
    const running = this.#running;
    if (running) setTimeout(running.abandon, running.since + this.grace - performance.now());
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
    const deadline = setTimeout(finish, PATIENCE, { error: TOO_SLOW });
    worker.onmessage = ({ data }) => finish(data, true);
    worker.onerror = () => finish({ error: FAILED });
    this.#worker = worker;
    this.#running = running;
    this.#waiting = undefined;
    worker.postMessage(job);
  };
}
