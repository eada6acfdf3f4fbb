/** The message at the top of the page. */

import { button, byId, fill, make } from "./dom";
import { Cancelled, Refused } from "./library";

/** Shows a message until it is dismissed, or the next one comes. */
export function showNotice(title: string, detail: Node | string | false, ...buttons: (Node | false)[]): void {
  const text = make("div", { className: "words" }, make("strong", {}, title), make("div", {}, detail));
  fill(byId("notice"), text, ...buttons, button("Dismiss", clearNotice));
}

/** Takes the message away. */
export function clearNotice(): void {
  fill(byId("notice"));
}

/** Says why something has failed, unless the user has stopped it. */
export function showFailure(error: unknown): void {
  if (error instanceof Cancelled) return;
  const comfort = error instanceof Refused && error.refusal.isCrash ? " Your changes are still here." : "";
  showNotice("That did not work", (error instanceof Error ? error.message : String(error)) + comfort);
}

/** Runs `work`, and shows any failure. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch(showFailure);
}
