/**
 * The page's side of the worker.
 *
 * A panic cannot be caught in WebAssembly, and leaves the module in an unknown state. So the calls that have made the
 * present state are kept here, and after a crash a new worker is given them again.
 */

import type { Calls, Refusal, Reply, Request } from "./types";

/** A call that has failed. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** The library in its worker. Calls run one at a time, in order. */
export class Library {
  readonly #source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  #worker: Worker | undefined = this.#start();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #history: Request[] = [];
  #comparison: Request | undefined;
  #answer: ((reply: Reply) => void) | undefined;

  /** `onBusy` is told whether any call is under way. */
  constructor(private readonly onBusy: (isBusy: boolean) => void) {}

  /** Makes one call. It fails with `Refused`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    this.#waiting += 1;
    this.onBusy(true);
    const result = this.#queue.then(() => this.#run({ name, values }));
    this.#queue = result.catch(() => undefined).then(() => this.onBusy((this.#waiting -= 1) > 0));
    return result as Promise<ReturnType<Calls[Name]>>;
  }

  async #run(request: Request): Promise<unknown> {
    if (!this.#worker) await this.#recover(request.name === "open");
    const result = await this.#send(request);
    if (request.name === "open") {
      this.#history = [request];
      this.#comparison = undefined;
    }
    if (request.name === "edit") this.#history.push(request);
    if (request.name === "undo" && this.#history.length > 1) this.#history.pop();
    if (request.name === "compare") this.#comparison = request;
    return result;
  }

  /** If the old save cannot be brought back, it must not keep the user from opening another. */
  async #recover(mayFail: boolean): Promise<void> {
    this.#worker = this.#start();
    try {
      for (const request of this.#history) await this.#send(request);
      if (this.#comparison) await this.#send(this.#comparison);
    } catch (error) {
      this.#stop();
      if (!mayFail) throw error;
      this.#worker = this.#start();
    }
  }

  async #send(request: Request): Promise<unknown> {
    const reply = await new Promise<Reply>((resolve) => {
      this.#answer = resolve;
      this.#worker?.postMessage(request);
    });
    if ("refusal" in reply) throw new Refused(reply.refusal);
    return reply.result;
  }

  #start(): Worker {
    const worker = new Worker(this.#source);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#answer?.(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#stop();
      const message = `The decoder stopped unexpectedly (${event.message || "no reason given"}).`;
      this.#answer?.({
        refusal: { message, cause: message, isDamage: true, canBeForced: false, isCrash: true },
      });
    };
    return worker;
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
