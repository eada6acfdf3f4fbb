/** What one row of the tree looks like. */

import { fill, make, singleClickButton, sizeText } from "./dom";
import type { Row } from "./types";

/** What can be done to a row. */
export type Action = "toggle" | "edit" | "add" | "duplicate" | "remove";

/** A row, and the one that it is in. */
export interface PlacedRow {
  row: Row;
  parent: Row;
}

/** Whether a row allows an action. */
export function allows({ row, parent }: PlacedRow, action: Action): boolean {
  return {
    toggle: row.children > 0,
    edit: row.control !== null,
    add: row.takesElements || row.takesProperties,
    duplicate: row.isAnElement && parent.takesCopies,
    remove: row.isAnElement,
  }[action];
}

const BUTTONS = [
  ["edit", "Edit", "Enter"],
  ["add", "Add", "+"],
  ["duplicate", "Duplicate", "Ctrl+D"],
  ["remove", "Remove", "Delete"],
] as const;

function shownValue({ control, colour, preview }: Row): string {
  return colour ?? (control === "date" ? preview.replace("T", " ") : preview);
}

/** A button for each change that a row allows. */
export function buttonsFor(placed: PlacedRow, act: (action: Action) => void): HTMLButtonElement[] {
  return BUTTONS.filter(([action]) => allows(placed, action)).map(([action, label, key]) =>
    // The tree is one stop for the Tab key, and has a key for each of these.
    Object.assign(
      singleClickButton(label, () => act(action)),
      { tabIndex: -1, title: `${label} (${key})` },
    ),
  );
}

/** Fills a row's element. */
export function drawRow(element: HTMLElement, placed: PlacedRow, act: (action: Action) => void): void {
  const { row, parent } = placed;
  const swatch = row.colour !== null && make("span", { className: "swatch" });
  if (swatch) swatch.style.background = row.colour ?? "";
  const bar = make("span", { className: "bar" });
  bar.style.width = `${Math.min(100, (100 * row.bytes) / Math.max(1, parent.bytes))}%`;

  const value = make(
    "span",
    { className: `text ${row.control ?? "plain"}`, title: row.preview },
    shownValue(row),
  );
  element.ondblclick = (event) => {
    if (!(event.target as Element).closest("button, .field, .arrow")) act(row.control ? "edit" : "toggle");
  };
  fill(
    element,
    make(
      "span",
      { className: "name", title: row.label },
      make("span", { className: "arrow", ariaHidden: "true", onclick: () => act("toggle") }),
      make("bdi", { className: "label" }, row.label),
      row.title !== null && make("bdi", { className: "title" }, row.title),
    ),
    make(
      "span",
      { className: "value" },
      swatch,
      value,
      make("span", { className: "actions" }, ...buttonsFor(placed, act)),
    ),
    make("span", { className: "type", title: row.typeName }, row.typeName),
    make("span", { className: "size" }, bar, row.bytes > 0 && make("span", {}, sizeText(row.bytes))),
  );
}
