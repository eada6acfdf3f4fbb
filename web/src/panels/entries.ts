/** What the lists beside the tree have in common. */

import { button, byId, fill, make } from "../dom";
import { attempt } from "../notice";
import type { Listing } from "../types";

/** Goes to the value at a path. `isAbsent` says that the open save lacks it. */
export type Jump = (path: string, isAbsent: boolean) => void;

/** A long path wraps between its steps. */
function withBreaks(path: string): (Node | string)[] {
  return path.split(/(?=[.[])/).flatMap((step) => [step, make("wbr")]);
}

/** An item that leads to a value. */
export function entry(path: string, jump: () => void, ...values: (Node | string)[]): HTMLLIElement {
  const lines = [
    make("bdi", { className: "path" }, ...withBreaks(path)),
    make("span", { className: "values" }, ...values),
  ];
  return make("li", {}, make("button", { type: "button", className: "entry", onclick: jump }, ...lines));
}

/** A value, or the words for one that is absent. */
export function side(text: string | null, className: string): Node {
  return make("bdi", { className: text === null ? "absent" : className }, text ?? "not there");
}

/** Fills a panel's list with one page, and offers the others. `turn` gets the start of the one that is wanted. */
export function showPage<Item>(
  panel: string,
  listing: Listing<Item> | undefined,
  draw: (item: Item) => Node,
  turn: (start: number) => void,
): void {
  const [list, pages] = [byId(`${panel}-list`), byId(`${panel}-pages`)];
  const hadTheFocus = pages.contains(document.activeElement);
  fill(list, ...(listing?.items.map(draw) ?? []));
  if (list.dataset.start !== String(listing?.start)) list.scrollTop = 0;
  list.dataset.start = String(listing?.start);
  if (!listing || (listing.start === 0 && listing.count <= listing.pageSize)) return fill(pages);

  const { start, pageSize, count, items } = listing;
  const previous = button("Previous", () => turn(Math.max(0, start - pageSize)));
  const next = button("Next", () => turn(start + pageSize));
  previous.disabled = start === 0;
  next.disabled = start + pageSize >= count;
  const range = [start + 1, start + items.length].map((number) => number.toLocaleString("en")).join(" to ");
  fill(pages, previous, make("span", { className: "note" }, items.length > 0 && range), next);
  if (hadTheFocus) (next.disabled ? previous : next).focus();
}

/** Gives what a panel has asked for. If that fails or is cancelled, the old answer goes, since it would look current. */
export async function answerFor<Answer>(
  panel: string,
  asked: Promise<Answer>,
  again: () => Promise<void>,
): Promise<Answer> {
  try {
    return await asked;
  } catch (error) {
    for (const part of ["list", "pages"]) fill(byId(`${panel}-${part}`));
    fill(
      byId(`${panel}-total`),
      "This was not finished. ",
      button("Try again", () => attempt(again)),
    );
    throw error;
  }
}
