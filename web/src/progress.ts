/** Says what the page is waiting for, once that has taken long enough to be noticed. */

import { button, byId, fill, make } from "./dom";

const UNNOTICED_MS = 300;
const TICK_MS = 100;

/** The line at the foot of the page. */
export class Progress {
  #waiting = 0;

  /** Marks the page as busy until some work has ended. */
  isBusyUntil(end: Promise<unknown>): void {
    const count = (change: number): void => {
      this.#waiting += change;
      document.body.classList.toggle("is-busy", this.#waiting > 0);
    };
    count(1);
    void end.finally(() => count(-1));
  }

  /** Shows `label` and the time so far while `work` runs. The library cannot tell how much is left. */
  async of<Result>(work: Promise<Result>, label: string, cancel?: () => void): Promise<Result> {
    const start = performance.now();
    const time = make("span", { className: "note", ariaHidden: "true" });
    const line = make(
      "div",
      {},
      make("progress", { ariaLabel: label }),
      label,
      time,
      cancel && button("Cancel", cancel),
    );
    const timer = setInterval(() => {
      const elapsed = performance.now() - start;
      if (elapsed < UNNOTICED_MS) return;
      fill(time, `${Math.floor(elapsed / 1000)} s`);
      if (!line.isConnected) byId("progress").append(line);
    }, TICK_MS);
    try {
      return await work;
    } finally {
      clearInterval(timer);
      line.remove();
    }
  }
}
