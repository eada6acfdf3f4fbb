/** What differs in another save. */

import { afterTyping, byId, counted, fill, make } from "../dom";
import { attempt } from "../notice";
import type { Saves } from "../saves";
import type { Difference, Differences, Summary } from "../types";
import { answerFor, entry, type Jump, showPage, side } from "./entries";

const HOW_TO_START =
  "Save before and after you spend some gold, then drop the other file here to see which value it is.";
const WHICH_IS_WHICH = "You edit and download the open save, so that should be the newer one.";

function kindOf({ game, className }: Summary): string {
  return [game, className].filter(Boolean).join(", ") || "an unknown game";
}

/** Why the differences may not mean what they seem to. */
function doubtsAbout(name: string, open: Summary, other: Summary): string[] {
  const isOfAnotherKind = open.game !== other.game || open.className !== other.className;
  return [
    other.damage !== null && `${name} is damaged, so what it lacks may only be lost: ${other.damage}`,
    open.damage !== null && "The open save is damaged, so what it lacks may only be lost.",
    isOfAnotherKind &&
      `${name} is of another game, or another kind of save: it is of ${kindOf(other)}, and the open one of ${kindOf(open)}.`,
  ].filter((doubt) => doubt !== false);
}

function total({ listing, unfiltered, outside }: Differences, isFiltered: boolean): string {
  const all = unfiltered + Number(outside !== null);
  if (!isFiltered) return counted(all, "difference");
  return `${counted(listing.count, "difference")} with the filter, and ${all.toLocaleString("en")} without`;
}

/** The filter and the list of differences. */
export class DifferencesPanel {
  readonly #filter = byId<HTMLInputElement>("differences-filter");
  #start = 0;

  constructor(
    private readonly saves: Saves,
    private readonly jump: Jump,
  ) {
    afterTyping(this.#filter, () => attempt(() => this.refresh(0)));
  }

  /** Starts on another pair of saves, with no filter, and says what is amiss with the pair. */
  async reset(): Promise<void> {
    const { library, other } = this.saves;
    this.#filter.value = "";
    this.#start = 0;
    for (const id of ["differences-filter", "exchange"]) byId(id).hidden = !other;
    for (const part of ["doubts", "outside", "list", "pages"]) fill(byId(`differences-${part}`));
    fill(byId("differences-total"), !other && HOW_TO_START);
    if (!other) return;
    const doubts = doubtsAbout(
      other.name,
      await library.call("summary", "open"),
      await library.call("summary", "other"),
    );
    fill(byId("differences-doubts"), ...doubts.map((doubt) => make("p", {}, doubt)));
  }

  /** Compares the two saves again. */
  async refresh(start = this.#start): Promise<void> {
    const { library, other } = this.saves;
    if (!other) return;
    const filter = this.#filter.value;
    const differences = await answerFor("differences", library.call("differences", filter, start), () =>
      this.refresh(),
    );
    if (other !== this.saves.other || filter !== this.#filter.value) return;
    this.#start = start;
    const changes = other.history.steps.length;
    const name = changes > 0 ? `${other.name} with your ${counted(changes, "change")}` : other.name;
    fill(
      byId("differences-total"),
      `Beside ${name}: ${total(differences, filter !== "")}. ${WHICH_IS_WHICH}`,
    );
    fill(
      byId("differences-outside"),
      differences.outside !== null && `Outside the values, ${differences.outside}.`,
    );
    const draw = ({ path, here, there }: Difference): Node =>
      entry(
        path,
        () => this.jump(path, here === null),
        "open ",
        side(here, "new"),
        " · other ",
        side(there, "new"),
      );
    showPage("differences", differences.listing, draw, (start) => attempt(() => this.refresh(start)));
  }
}
