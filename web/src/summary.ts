/** What the page says about a file: what it is, and how much of it is understood. */

import { byId, fill, make, sizeText } from "./dom";
import type { Summary } from "./types";

const NO_PROFILE =
  "Nothing is proven about editing this game's saves. The file is read back before you get it, but keep the original.";

function notUnderstood({ undecodedBytes, byteArrayBytes, shareNotUnderstood }: Summary): string {
  const parts = [
    undecodedBytes > 0 && `${sizeText(undecodedBytes)} undecoded`,
    byteArrayBytes > 0 && `${sizeText(byteArrayBytes)} in byte arrays that nothing opened`,
  ].filter(Boolean);
  if (parts.length === 0) return "nothing";
  const share = shareNotUnderstood < 0.01 ? "under 1" : Math.floor(100 * shareNotUnderstood);
  return `${share}% of it, kept as it is: ${parts.join(", ")}`;
}

/** Shows the game, the engine and the verdict. `mappings` is the name of their file. */
export function showSummary(summary: Summary, mappings: string | undefined): void {
  const facts: [string, string][] = [
    ["Game", summary.game ?? "not recognized"],
    ["Engine", summary.engine ?? "not stated"],
    ["Class", summary.className || "none"],
    ["Wrapper", summary.wrapper === "pack" ? "the game's own" : summary.wrapper],
    ["Not understood", notUnderstood(summary)],
  ];
  if (mappings !== undefined) facts.push(["Mappings", mappings]);
  const verdict = summary.verdict ?? "unverified";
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
