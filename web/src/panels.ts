/** The lists beside the tree: what a search found, what was changed, and what differs in another save. */

import { button, byId, counted, fill, make } from "./dom";
import type { Change, Difference, Hit, Listing } from "./types";

/** The panels, in the order of their tabs. */
export const PANELS = ["search", "changes", "differences"] as const;

/** One of them. */
export type Panel = (typeof PANELS)[number];

/** Goes to the value at a path. `isAbsent` says that the open save lacks it. */
export type Jump = (path: string, isAbsent: boolean) => void;

/** Brings one panel to the front. */
export function showPanel(wanted: Panel): void {
  for (const panel of PANELS) {
    byId(`${panel}-panel`).hidden = panel !== wanted;
    byId(`${panel}-tab`).ariaSelected = String(panel === wanted);
    byId(`${panel}-tab`).tabIndex = panel === wanted ? 0 : -1;
  }
}

/** Makes the tabs work by pointer and by arrow keys. */
export function connectTabs(): void {
  PANELS.forEach((panel, position) => {
    byId(`${panel}-tab`).onclick = () => showPanel(panel);
    byId(`${panel}-tab`).onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && PANELS.at((position + step) % PANELS.length);
      if (!next) return;
      showPanel(next);
      byId(`${next}-tab`).focus();
    };
  });
}

/** A long path wraps between its steps. */
function withBreaks(path: string): (Node | string)[] {
  return path.split(/(?=[.[])/).flatMap((step) => [step, make("wbr")]);
}

function entry(path: string, jump: () => void, ...values: (Node | string)[]): HTMLLIElement {
  const lines = [
    make("bdi", { className: "path" }, ...withBreaks(path)),
    make("span", { className: "values" }, ...values),
  ];
  return make("li", {}, make("button", { type: "button", className: "entry", onclick: jump }, ...lines));
}

function side(text: string | null, className: string): Node {
  return make("bdi", { className: text === null ? "absent" : className }, text ?? "not there");
}

function total({ first, count }: Listing<unknown>, one: string, many?: string): string {
  return counted(count, one, many) + (count > first.length ? `; the first ${first.length} are listed` : "");
}

/** Lists the results of a search, or clears them. */
export function showHits(hits: Listing<Hit> | undefined, jump: Jump): void {
  fill(byId("search-total"), hits ? total(hits, "match", "matches") : "Finds names, text, numbers and ids.");
  const items = hits?.first.map((hit) =>
    entry(hit.path, () => jump(hit.path, false), side(hit.value, "new")),
  );
  fill(byId("search-list"), ...(items ?? []));
}

/** Lists the changes, the latest first. `undo` takes back so many of the latest. */
export function showChanges(
  changes: Change[],
  goTo: (number: number) => void,
  undo: (count: number) => void,
): void {
  fill(byId("changes-count"), changes.length > 0 && String(changes.length));
  fill(
    byId("changes-total"),
    changes.length > 0 ? counted(changes.length, "change") : "Nothing has been changed.",
  );
  const items = changes.toReversed().map(({ path, before, after, warnings }, later) => {
    const item = entry(
      path,
      () => goTo(changes.length - 1 - later),
      side(before, "old"),
      " → ",
      side(after, "new"),
    );
    item.append(
      button(later === 0 ? "Undo" : `Undo ${later + 1}`, () => undo(later + 1)),
      ...warnings.map((warning) => make("p", { className: "warning" }, warning)),
    );
    return item;
  });
  fill(byId("changes-list"), ...items);
}

/** Lists the differences from the save called `name`, or says how to get some. */
export function showDifferences(
  name: string | undefined,
  differences: Listing<Difference>,
  jump: Jump,
): void {
  const advice =
    "Save before and after you spend some gold, then drop the other file here to see which value it is.";
  for (const id of ["differences-filter", "exchange"]) byId(id).hidden = name === undefined;
  fill(
    byId("differences-total"),
    name === undefined
      ? advice
      : `Beside ${name}: ${total(differences, "difference")}. You edit and download the open save, so that should be the newer one.`,
  );
  const items = differences.first.map(({ path, here, there }) =>
    entry(path, () => jump(path, here === null), "open ", side(here, "new"), " · other ", side(there, "new")),
  );
  fill(byId("differences-list"), ...items);
}
