/** What the user has changed. */

import { byId, counted, fill, make, singleClickButton } from "../dom";
import type { Change } from "../types";
import { entry, side } from "./entries";

/** Lists the changes, the latest first. `undo` takes back all but so many of the first. */
export function showChanges(
  changes: Change[],
  goTo: (number: number) => void,
  undo: (kept: number) => void,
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
      singleClickButton(later === 0 ? "Undo" : `Undo ${later + 1}`, () => undo(changes.length - 1 - later)),
      ...warnings.map((warning) => make("p", { className: "warning" }, warning)),
    );
    return item;
  });
  fill(byId("changes-list"), ...items);
}
