/** A titled table of the folder's screen. */

import { counted, make, singleClickButton } from "../dom";
import { attempt } from "../notice";

/** So many rows are laid out in a few milliseconds. The filter reaches the others. */
const MOST_ROWS = 200;

/** The cells of a row, and its buttons by their labels. */
export interface TableRow {
  cells: (string | number | null)[];
  actions?: Record<string, (() => Promise<unknown>) | false>;
}

/** A button that shows why its work has failed. */
export function actionButton(label: string, work: () => Promise<unknown>): HTMLButtonElement {
  return singleClickButton(label, () => attempt(work));
}

/** A section with the rows that contain `filter`, and with anything else below its title. */
export function table(
  title: string,
  columns: string[],
  rows: TableRow[],
  filter: string,
  ...more: (Node | false)[]
): Node {
  const wanted = filter.trim().toLowerCase();
  const matches = rows.filter(({ cells }) => cells.join(" ").toLowerCase().includes(wanted));
  const draw = ({ cells, actions = {} }: TableRow): Node => {
    const buttons = Object.entries(actions).map(([label, work]) => work && actionButton(label, work));
    const texts = cells.map((cell, column) => {
      const element = make("td", {}, make("bdi", {}, String(cell ?? "")));
      // A narrow screen has no row of headings, and shows this beside the cell.
      element.dataset.column = columns[column];
      return element;
    });
    return make("tr", {}, ...texts, make("td", {}, make("div", { className: "buttons" }, ...buttons)));
  };
  const shown = matches.slice(0, MOST_ROWS);
  const head = make(
    "thead",
    {},
    make("tr", {}, ...columns.map((column) => make("th", {}, column)), make("td")),
  );
  return make(
    "section",
    { ariaLabel: title },
    make("h2", {}, `${title} `, make("span", { className: "note" }, rows.length.toLocaleString("en"))),
    shown.length > 0 && make("table", {}, head, make("tbody", {}, ...shown.map(draw))),
    shown.length < rows.length &&
      make(
        "p",
        { className: "note" },
        `The filter leads to ${counted(rows.length - shown.length, "other")}.`,
      ),
    ...more,
  );
}
