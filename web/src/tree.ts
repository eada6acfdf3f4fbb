/** The tree. Only the rows in sight are elements, and they are fetched from the worker a few at a time. */

import { byId, fill, make } from "./dom";
import type { Library } from "./library";
import { Branch, keyOf } from "./outline";
import { type Action, allows, buttonsFor, drawRow, type PlacedRow } from "./row";
import type { TypeAhead } from "./type-ahead";
import type { Row, Trail } from "./types";

/** As in `style.css`. */
const ROW_HEIGHT = 30;
/** Browsers limit an element's height, so a longer tree is scrolled in proportion. */
const MOST_HEIGHT = 6_000_000;
const ROWS_OUT_OF_SIGHT = 20;
const MOST_ROWS_KEPT = 5000;

/** No plain letter is among these, since one that was meant for a field must never change the save. */
const ACTION_KEYS: Record<string, Action | undefined> = {
  F2: "edit",
  "+": "add",
  Insert: "add",
  "Ctrl+d": "duplicate",
  Delete: "remove",
};

const ROW_KEYS = ["Enter", "ArrowLeft", "ArrowRight", " "];

/** What the tree leaves to the page. */
export interface TreeEvents {
  act(action: Exclude<Action, "toggle">, trail: Trail, row: Row): void;
  select(trail: Trail): void;
  /** Applies the open field, and gives whether it has closed. */
  leaveField(): Promise<boolean>;
  fail(error: unknown): void;
}

/** The tree of the open save. */
export class Tree {
  readonly #canvas = make("div", { className: "canvas", role: "presentation" });
  readonly #elements = new Map<string, { element: HTMLElement; drawn?: Row }>();
  #root: Branch | undefined;
  #rows = new Map<string, Row>();
  #isFetching = false;
  #selected: Trail = [0];
  /** The row that has a field in it, which must not be drawn again. */
  #held: Trail | undefined;
  #inTheToolbar: Row | undefined;

  constructor(
    private readonly view: HTMLElement,
    private readonly library: Library,
    private readonly keys: TypeAhead,
    private readonly events: TreeEvents,
  ) {
    view.append(this.#canvas);
    view.onscroll = () => this.#draw();
    view.onkeydown = (event) => this.#onKey(event);
    new ResizeObserver(() => this.#draw()).observe(view);
  }

  /** Shows the save that has just been opened. */
  async reset(): Promise<void> {
    this.#root = undefined;
    this.#held = undefined;
    this.#rows = new Map();
    this.#elements.clear();
    fill(this.#canvas);
    this.#root = new Branch(await this.#fetch([]));
    this.#select([0]);
  }

  /** Reads the rows again after a change. `moved` is an element that has been removed (-1) or put back (1). */
  async refresh(moved?: { trail: Trail; by: 1 | -1 }): Promise<void> {
    const root = this.#root;
    if (!root) return;
    // Nothing is drawn meanwhile, since the old positions may be gone.
    this.#root = undefined;
    this.#rows = new Map();
    try {
      if (moved) root.at(moved.trail.slice(0, -1))?.shift(moved.trail.at(-1) ?? 0, moved.by);
      for (const [trail, branch] of root.all()) {
        if (root.at(trail) !== branch) continue;
        branch.row = await this.#fetch(trail);
        for (const position of branch.open.keys())
          if (position >= branch.row.children) branch.open.delete(position);
      }
    } finally {
      this.#root = root;
    }
    this.#select(this.#nearest(root, this.#selected));
  }

  /** Opens the rows above one, and goes to it. */
  async reveal(trail: Trail, takesTheFocus = true): Promise<void> {
    for (let depth = 1; depth < trail.length; depth++) {
      const above = trail.slice(0, depth);
      if (!this.#root?.at(above)) this.#setOpen(above, await this.#fetch(above));
    }
    if (trail.length > 0) this.#select(trail, "centre");
    if (takesTheFocus) this.view.focus();
  }

  /** The cell of a row's value, which is left alone until `release`. */
  hold(trail: Trail): Element | null | undefined {
    this.release();
    this.#held = trail;
    return this.#elements.get(keyOf(trail))?.element.querySelector(".value");
  }

  /** Draws the held row as a row again. */
  release(): void {
    const shown = this.#held && this.#elements.get(keyOf(this.#held));
    if (shown) shown.drawn = undefined;
    this.#held = undefined;
    this.#draw();
  }

  async #fetch(trail: Trail): Promise<Row> {
    const [row] = await this.library.call("rows", [trail]);
    return row as Row;
  }

  /** The row itself if it is still there, or else its last sibling or its parent. */
  #nearest(root: Branch, trail: Trail): Trail {
    const parent = trail.slice(0, -1);
    const count = root.at(parent)?.row.children ?? 0;
    if (count === 0 && parent.length > 0) return this.#nearest(root, parent);
    return [...parent, Math.max(0, Math.min(trail.at(-1) ?? 0, count - 1))];
  }

  #setOpen(trail: Trail, row: Row | undefined): void {
    const siblings = this.#root?.at(trail.slice(0, -1))?.open;
    if (row) siblings?.set(trail.at(-1) ?? 0, new Branch(row));
    else siblings?.delete(trail.at(-1) ?? 0);
  }

  /** How many pixels of the whole tree one pixel of scrolling stands for. Asking also sets the canvas's height. */
  #scale(root: Branch): number {
    const height = root.lines * ROW_HEIGHT;
    this.#canvas.style.height = `${Math.min(height, MOST_HEIGHT)}px`;
    return height <= MOST_HEIGHT
      ? 1
      : (height - this.view.clientHeight) / (MOST_HEIGHT - this.view.clientHeight);
  }

  #select(trail: Trail, where: "near" | "centre" = "near"): void {
    if (!this.#root) return;

    this.#selected = trail;
    const scale = this.#scale(this.#root);
    const top = this.#root.lineOf(trail) * ROW_HEIGHT;
    const offset = this.view.scrollTop * scale;
    const room = this.view.clientHeight - ROW_HEIGHT;
    if (top < offset || top > offset + room) {
      const above = where === "centre" ? room / 2 : top < offset ? 0 : room;
      this.view.scrollTop = (top < offset ? Math.floor : Math.ceil)((top - above) / scale);
    }
    this.#draw();
    if (this.#root.row.children > 0) this.events.select(trail);
  }

  #placed(trail: Trail): PlacedRow | undefined {
    const row = this.#rows.get(keyOf(trail));
    const parent = this.#root?.at(trail.slice(0, -1))?.row;
    return row && parent && { row, parent };
  }

  #act(trail: Trail, action: Action): void {
    const placed = this.#placed(trail);
    if (!placed || this.#held || !allows(placed, action)) return;
    if (action === "toggle") this.#setOpen(trail, this.#root?.at(trail) ? undefined : placed.row);
    this.#select(trail);
    if (action !== "toggle") this.events.act(action, trail, placed.row);
  }

  #onKey(event: KeyboardEvent): void {
    const root = this.#root;
    const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toLowerCase()}` : event.key;
    const action = ACTION_KEYS[key];
    if (!root || event.target !== this.view || event.altKey || (key !== event.key && !action)) return;
    const trail = this.#selected;
    const line = root.lineOf(trail);
    const page = Math.floor(this.view.clientHeight / ROW_HEIGHT) - 1;
    const moves: Record<string, number | undefined> = {
      ArrowDown: line + 1,
      ArrowUp: line - 1,
      PageDown: line + page,
      PageUp: line - page,
      Home: 0,
      End: root.lines - 1,
    };
    const isOpen = root.at(trail) !== undefined;
    const target = event.key === "ArrowRight" && isOpen ? line + 1 : moves[event.key];
    // Tab can take the focus out of a field and into the tree.
    if (this.#held && event.key !== "Tab") return void this.events.leaveField();
    if (target !== undefined) this.#select(root.trailOf(Math.max(0, Math.min(target, root.lines - 1))));
    else if (!(action || ROW_KEYS.includes(event.key))) return;
    else if (!this.#placed(trail)) this.#pressOnceFetched(event, trail);
    else if (event.repeat && !event.key.startsWith("Arrow")) return;
    else if (action) this.#act(trail, action);
    else if (event.key === "Enter") this.#act(trail, this.#placed(trail)?.row.control ? "edit" : "toggle");
    else if (event.key === "ArrowLeft" && !isOpen)
      this.#select(trail.length > 1 ? trail.slice(0, -1) : trail);
    else this.#act(trail, "toggle");
    event.preventDefault();
  }

  #pressOnceFetched(event: KeyboardEvent, trail: Trail): void {
    const press = async (): Promise<void> => {
      const rows = this.#rows;
      rows.set(keyOf(trail), await this.#fetch(trail));
      if (this.#placed(trail)) this.#onKey(event);
    };
    this.keys.during(press).catch((error: unknown) => this.events.fail(error));
  }

  /** A click first applies any open field, and then does what it was for. */
  #onClick(trail: Trail, action?: Action): void {
    const wasHeld = this.#held;
    if (wasHeld && keyOf(wasHeld) === keyOf(trail)) return;
    // After an earlier change, the row in sight may not be the one at this trail.
    if (!wasHeld && !this.#placed(trail) && (action === "remove" || action === "duplicate")) return;
    const click = async (): Promise<void> => {
      if (wasHeld && !(await this.events.leaveField())) return;
      if (!this.#placed(trail)) this.#rows.set(keyOf(trail), await this.#fetch(trail));
      this.#select(trail);
      if (action) this.#act(trail, action);
    };
    this.keys.during(click).catch((error: unknown) => this.events.fail(error));
  }

  /** A narrow screen has no room for the buttons in the row. */
  #drawTheToolbar(): void {
    const trail = this.#selected;
    const placed = this.#placed(trail);
    if (placed?.row === this.#inTheToolbar) return;
    this.#inTheToolbar = placed?.row;
    fill(
      byId("row-actions"),
      ...(placed ? buttonsFor(placed, (action) => this.#onClick(trail, action)) : []),
    );
  }

  #draw(): void {
    const root = this.#root;
    if (!root) return;
    const offset = this.view.scrollTop * this.#scale(root);
    const first = Math.max(0, Math.floor(offset / ROW_HEIGHT) - ROWS_OUT_OF_SIGHT);
    const end = Math.min(
      root.lines,
      Math.ceil((offset + this.view.clientHeight) / ROW_HEIGHT) + ROWS_OUT_OF_SIGHT,
    );
    const trails = Array.from({ length: Math.max(0, end - first) }, (_, line) => root.trailOf(first + line));
    const wanted = new Set([...trails, ...(this.#held ? [this.#held] : [])].map(keyOf));
    for (const [key, { element }] of this.#elements) {
      if (wanted.has(key)) continue;
      element.remove();
      this.#elements.delete(key);
    }
    // The elements are kept in the order of their lines, which is how a screen reader meets them.
    let previous: HTMLElement | undefined;
    trails.forEach((trail, line) => {
      const element = this.#drawn(root, trail);
      element.style.top = `${this.view.scrollTop - offset + (first + line) * ROW_HEIGHT}px`;
      if (!element.isConnected)
        this.#canvas.insertBefore(element, previous ? previous.nextSibling : this.#canvas.firstChild);
      previous = element;
    });
    this.view.setAttribute("aria-activedescendant", `row-${keyOf(this.#selected)}`);
    this.#drawTheToolbar();
    void this.#fetchRows(trails.filter((trail) => !this.#rows.has(keyOf(trail))));
  }

  #drawn(root: Branch, trail: Trail): HTMLElement {
    const key = keyOf(trail);
    const shown = this.#elements.get(key) ?? { element: this.#newElement(trail) };
    this.#elements.set(key, shown);
    const { element } = shown;
    const placed = this.#placed(trail);
    element.ariaSelected = String(key === keyOf(this.#selected));
    element.ariaBusy = String(!placed);
    if (!placed) return element;
    element.ariaExpanded = allows(placed, "toggle") ? String(root.at(trail) !== undefined) : null;
    element.ariaSetSize = String(placed.parent.children);
    if (shown.drawn !== placed.row && !(this.#held && keyOf(this.#held) === key)) {
      drawRow(element, placed, (action) => this.#onClick(trail, action));
      shown.drawn = placed.row;
    }
    return element;
  }

  #newElement(trail: Trail): HTMLElement {
    const element = make("div", { id: `row-${keyOf(trail)}`, className: "row", role: "treeitem" });
    element.ariaLevel = String(trail.length);
    element.ariaPosInSet = String((trail.at(-1) ?? 0) + 1);
    element.style.setProperty("--depth", String(Math.min(trail.length - 1, 14)));
    // Applying a field draws the rows again, and would take away what is under the pointer before it is let go.
    element.onpointerdown = () => this.#held ?? this.#select(trail);
    element.onclick = ({ target }) => {
      if (this.#held && !(target as Element).closest("button, .arrow")) this.#onClick(trail);
    };
    return element;
  }

  /** One fetch runs at a time, so that fast scrolling asks only for where it ends. */
  async #fetchRows(trails: Trail[]): Promise<void> {
    if (this.#isFetching || trails.length === 0) return;
    if (this.#rows.size > MOST_ROWS_KEPT) this.#rows.clear();
    // A change starts a new map, so rows from before it are never shown after it.
    const rows = this.#rows;
    this.#isFetching = true;
    try {
      const fetched = await this.library.call("rows", trails);
      trails.forEach((trail, position) => rows.set(keyOf(trail), fetched[position] as Row));
    } catch (error) {
      if (rows === this.#rows) return this.events.fail(error);
    } finally {
      this.#isFetching = false;
    }
    this.#draw();
  }
}
