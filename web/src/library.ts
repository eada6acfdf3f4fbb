/**
 * The page's side of the worker.
 *
 * A panic cannot be caught in WebAssembly, and a call cannot be interrupted. Either way the worker is ended, and before the
 * next call a new one is given the page's state again.
 */

import type { Progress } from "./progress";
import type { Calls, Refusal, Reply, Request, State } from "./types";

/** A call that has failed. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** A call that the user has stopped. It has changed nothing. */
export class Cancelled extends Error {}

/** Why something has failed, without the place, for showing beside it. */
export function causeOf(error: unknown): string {
  if (error instanceof Cancelled) return "This was cancelled.";
  return error instanceof Refused ? error.refusal.cause : String(error);
}

/** Runs `work`, and gives the library's refusal if there is one. */
export async function refusalOf(work: Promise<unknown>): Promise<Refusal | undefined> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.refusal;
  }
}

/** The calls that may take long, and can be cancelled. */
const LONG_WORK: Partial<Record<keyof Calls, string>> = {
  load: "Reading the save",
  compare: "Reading the other save",
  salvage: "Salvaging",
  edit: "Making the change",
  omitted: "Looking for omitted properties",
  find: "Searching",
  differences: "Comparing",
  explain: "Following the bytes",
  encode: "Writing the save and reading it back",
  world: "Reading the world",
  pals: "Reading the world",
  job: "Changing the world",
  zip: "Packing the folder",
};

/** The library in its worker. Calls run one at a time, in order. */
export class Library {
  readonly #source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #underWay: { answer(reply: Reply): void; fail(error: Error): void } | undefined;

  /** `state` gives what a new worker must have open. */
  constructor(
    private readonly progress: Progress,
    private readonly state: () => State = () => ({}),
  ) {}

  /** Makes one call. It fails with `Refused` or `Cancelled`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const result = this.#queue.then(() => this.#run({ name, values }));
    this.#queue = result.catch(() => undefined);
    this.progress.isBusyUntil(this.#queue);
    return result as Promise<ReturnType<Calls[Name]>>;
  }

  /** Stops the call that is under way. */
  cancel(): void {
    this.#stop(new Cancelled());
  }

  async #run(request: Request): Promise<unknown> {
    const work = LONG_WORK[request.name];
    if (!this.#worker) {
      // A load needs no old state, so one that cannot be brought back does not keep the user from opening another save.
      if (request.name === "load") return this.#startWith(request, work);
      await this.#startWith({ name: "load", values: [this.state()] }, "Reading the save again");
    }
    return this.#send(request, work);
  }

  /** A new worker whose load fails has nothing open, so it is not kept. */
  async #startWith(load: Request, work: string | undefined): Promise<unknown> {
    this.#worker = this.#start();
    try {
      return await this.#send(load, work);
    } catch (error) {
      this.cancel();
      throw error;
    }
  }

  async #send(request: Request, work: string | undefined): Promise<unknown> {
    const sent = new Promise<Reply>((answer, fail) => {
      this.#underWay = { answer, fail };
      this.#worker?.postMessage(request);
    });
    const reply = await this.progress.of(
      sent,
      work ?? "Working",
      work === undefined ? undefined : () => this.cancel(),
    );
    this.#underWay = undefined;
    if ("refusal" in reply) throw new Refused(reply.refusal);
    return reply.result;
  }

  #start(): Worker {
    const worker = new Worker(this.#source);
    worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      this.#worker === worker && this.#underWay?.answer(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const message = `The decoder stopped unexpectedly (${event.message || "no reason given"}).`;
      const refusal = { message, cause: message, isDamage: true, canBeForced: false, isCrash: true };
      if (this.#worker === worker) this.#stop(new Refused(refusal));
    };
    return worker;
  }

  #stop(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#underWay?.fail(reason);
    this.#underWay = undefined;
  }
}
