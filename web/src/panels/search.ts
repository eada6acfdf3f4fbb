/** What a search has found. */

import { afterTyping, byId, counted, fill } from "../dom";
import type { Library } from "../library";
import { attempt } from "../notice";
import type { Hit } from "../types";
import { answerFor, entry, type Jump, showPage, side } from "./entries";

/** The search field and its list. */
export class SearchPanel {
  readonly #field = byId<HTMLInputElement>("search");
  /** The text and the page that are listed. */
  #text = "";
  #start = 0;
  #hits: Hit[] = [];
  /** The hit that Enter shows next. */
  #next = 0;

  /** `show` is a jump that leaves the focus in the field, so that further typing never reaches the tree. */
  constructor(
    private readonly library: Library,
    private readonly jump: Jump,
    private readonly show: Jump,
  ) {
    afterTyping(this.#field, () => attempt(() => this.#followTheField()));
    this.#field.onkeydown = ({ key }) => {
      if (key === "Enter") attempt(() => this.#showTheNext());
    };
  }

  /** Empties the field. */
  reset(): void {
    this.#field.value = "";
  }

  /** Searches again. Another text starts at the first page. */
  async refresh(start = this.#start): Promise<void> {
    const text = this.#field.value.trim();
    const from = text === this.#text ? start : 0;
    const hits = text
      ? await answerFor("search", this.library.call("find", text, from), () => this.refresh())
      : undefined;
    if (text !== this.#field.value.trim()) return;
    if (text !== this.#text || from !== this.#start) this.#next = 0;
    [this.#text, this.#start, this.#hits] = [text, from, hits?.items ?? []];
    fill(
      byId("search-total"),
      hits ? counted(hits.count, "match", "matches") : "Finds names, values, dates and paths.",
    );
    showPage(
      "search",
      hits,
      ({ path, value }) => entry(path, () => this.jump(path, false), side(value, "new")),
      (start) => attempt(() => this.refresh(start)),
    );
  }

  async #followTheField(): Promise<void> {
    if (this.#field.value.trim() !== this.#text) await this.refresh();
  }

  async #showTheNext(): Promise<void> {
    await this.#followTheField();
    const hit = this.#hits[this.#next++ % this.#hits.length];
    if (hit) this.show(hit.path, false);
  }
}
