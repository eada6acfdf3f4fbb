/** What the page says about a file: first what it is, and above that whatever has gone wrong. */

import { button, byId, fill, make, sizeText } from "./dom";
import type { Summary } from "./types";

const NO_PROFILE =
  "Nothing is proven about editing this game's saves. The file is read back before you get it, but keep the original.";

/** Shows the game, the engine and the verdict. */
export function showSummary(name: string, summary: Summary): void {
  const facts: [string, string][] = [
    ["Game", summary.game ?? "not recognized"],
    ["Engine", summary.engine ?? "not stated"],
    ["Class", summary.className || "none"],
    ["Wrapper", summary.wrapper === "pack" ? "the game's own" : summary.wrapper],
    [
      "Not understood",
      summary.opaqueBytes > 0 ? `${sizeText(summary.opaqueBytes)}, kept as it is` : "nothing",
    ],
  ];
  const verdict = summary.verdict ?? "unverified";
  document.title = `${name} · gvas`;
  fill(byId("file-name"), name);
  fill(
    byId("facts"),
    ...facts.map(([term, fact]) => make("div", {}, make("dt", {}, term), make("dd", { title: fact }, fact))),
  );
  fill(
    byId("verdict"),
    make("strong", { className: verdict }, verdict),
    make("span", {}, summary.reason ?? NO_PROFILE),
  );
}

/** Shows a message until it is dismissed, or the next one comes. */
export function showNotice(title: string, detail: Node | string | false, ...buttons: (Node | false)[]): void {
  const text = make("div", { className: "words" }, make("strong", {}, title), make("div", {}, detail));
  fill(byId("notice"), text, ...buttons, button("Dismiss", clearNotice));
}

/** Takes the message away. */
export function clearNotice(): void {
  fill(byId("notice"));
}
