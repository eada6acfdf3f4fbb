/** The open save: its changes and its searches. */

import { askForElement, warningList } from "./dialogs";
import { byId, fill } from "./dom";
import { download } from "./download";
import { OpenField } from "./field";
import { type Library, Refused } from "./library";
import { showChanges, showDifferences, showHits, showPanel } from "./panels";
import type { Action } from "./row";
import { clearNotice, showNotice, showSummary } from "./summary";
import { Tree } from "./tree";
import { TypeAhead } from "./type-ahead";
import type { Bytes, Change, Edit, Row, Summary, Trail } from "./types";

/** A change that stands, with the edit that made it. */
type Step = Change & { edit: Edit };

/** A longer example would be no help in a dialog. */
const LONGEST_EXAMPLE = 20_000;

/** One save at a time. */
export class Session {
  readonly #keys = new TypeAhead(byId("tree"));
  readonly #tree: Tree;
  #name: string | undefined;
  #otherName: string | undefined;
  #steps: Step[] = [];
  /** What salvaging it has dropped, or what is wrong with it. */
  #warnings: string[] = [];
  /** The latest step in the user's copy of the file; `null` while they have no copy, as after a salvage. */
  #savedAt: Step | undefined | null;
  /** A change moves rows, so until the tree has caught up, no other may start from what it shows. */
  #change: Promise<void> | undefined;
  #field: OpenField | undefined;
  #isDownloading = false;

  constructor(private readonly library: Library) {
    this.#tree = new Tree(byId("tree"), library, this.#keys, {
      leaveField: async () => (await this.#field?.apply()) ?? true,
      act: (action, trail, row) => this.attempt(() => this.#act(action, trail, row)),
      select: (trail) => this.attempt(async () => fill(byId("path"), await library.call("path", trail))),
      fail: (error) => this.#fail(error),
    });
  }

  /** Whether a save is open. */
  get isOpen(): boolean {
    return this.#name !== undefined;
  }

  /** Whether closing the page would lose something. */
  get isUnsaved(): boolean {
    return this.#savedAt !== this.#steps.at(-1) || this.#field?.isChanged === true;
  }

  /** Runs `work`, and shows any failure. */
  attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => this.#fail(error));
  }

  /** Opens a file in the place of the present one. `salvage` is the account of the salvage that has made it. */
  async open(name: string, bytes: Bytes, salvage?: string[]): Promise<Summary> {
    const summary = await this.library.call("open", bytes);
    this.#name = name;
    this.#otherName = undefined;
    this.#steps = [];
    this.#field = undefined;
    this.#savedAt = salvage ? null : undefined;
    this.#warnings = [
      ...(salvage ?? []),
      ...(summary.damage ? [`This save is damaged: ${summary.damage}`] : []),
      ...summary.notices,
    ];
    byId<HTMLInputElement>("search").value = "";
    byId<HTMLInputElement>("differences-filter").value = "";
    document.body.classList.add("has-save");
    showPanel("search");
    await this.#tree.reset();
    await this.#showState();
    byId("tree").focus();
    return summary;
  }

  /** Compares the save with another file. */
  async compare(name: string, bytes: Bytes): Promise<void> {
    await this.library.call("compare", bytes);
    this.#otherName = name;
    clearNotice();
    showPanel("differences");
    await this.listDifferences();
  }

  /** Lists what the text of the search field finds. */
  async search(): Promise<void> {
    const text = byId<HTMLInputElement>("search").value.trim();
    showHits(text ? await this.library.call("find", text) : undefined, this.#jump);
  }

  /** Lists the differences that the filter lets through. */
  async listDifferences(): Promise<void> {
    const filter = byId<HTMLInputElement>("differences-filter").value;
    showDifferences(this.#otherName, await this.library.call("differences", filter), this.#jump);
  }

  /** Takes back so many of the latest changes, and goes to the place of the earliest. */
  async undo(count: number): Promise<void> {
    if (this.#field && !(await this.#field.apply())) return;
    await this.#alone(async () => {
      clearNotice();
      for (const { edit } of this.#steps.toReversed().slice(0, count)) {
        await this.library.call("undo");
        this.#steps.pop();
        await this.#tree.refresh(edit.kind === "remove" ? { trail: edit.trail, by: 1 } : undefined);
        await this.#tree.reveal(edit.trail);
      }
    });
  }

  /** Offers the save as a file. */
  async download(): Promise<void> {
    if (this.#name === undefined || this.#isDownloading) return;
    this.#isDownloading = true;
    try {
      if (!(await this.#settle())) return;
      const latest = this.#steps.at(-1);
      const warnings = [...this.#warnings, ...this.#steps.flatMap((step) => step.warnings)];
      if (await download(this.library, this.#name, this.#steps.length, warnings)) this.#savedAt = latest;
    } finally {
      this.#isDownloading = false;
    }
  }

  /** Applies what is typed in an open field, and waits for any change. It gives false if that value is refused. */
  async #settle(): Promise<boolean> {
    const isApplied = (await this.#field?.apply()) ?? true;
    await this.#change?.catch(() => undefined);
    return isApplied;
  }

  #goTo(find: () => Promise<Trail>): void {
    this.attempt(() =>
      this.#keys.during(async () => (await this.#settle()) && this.#tree.reveal(await find())),
    );
  }

  readonly #jump = (path: string, isAbsent: boolean): void =>
    this.#goTo(() => this.library.call("trail", path, isAbsent));

  async #act(action: Exclude<Action, "toggle">, trail: Trail, row: Row): Promise<void> {
    if (this.#change || this.#field) return;
    if (action === "edit") return this.#keys.during(() => this.#openField(trail, row));
    if (action === "add") return this.#add(trail, row);
    await this.#keys.during(async () => {
      await this.#edit({ kind: action, trail });
      if (action === "duplicate") await this.#revealTheLatest();
      byId("tree").focus();
    });
  }

  async #revealTheLatest(): Promise<void> {
    await this.#tree.reveal(await this.library.call("trailOfChange", this.#steps.length - 1));
  }

  async #openField(trail: Trail, { label, control }: Row): Promise<void> {
    const field = await this.library.call("field", trail);
    const cell = control && !this.#field && this.#tree.hold(trail);
    if (!cell) return;
    this.#field = new OpenField(cell, { label, control, field }, this.#keys, {
      submit: (text) => this.#edit({ kind: "set", trail, text }),
      close: () => {
        this.#field = undefined;
        // If the user has gone elsewhere meanwhile, the focus stays there.
        const focused = document.activeElement;
        if (focused === document.body || cell.contains(focused)) byId("tree").focus();
        this.#tree.release();
      },
    });
  }

  async #add(trail: Trail, row: Row): Promise<void> {
    const last =
      row.children > 0 ? (await this.library.call("field", [...trail, row.children - 1])).text : "";
    const add = (key: string | undefined, text: string): Promise<void> =>
      this.#edit({ kind: "add", trail, key, text });
    if (await askForElement(row.label, row.takesKeys, last.length > LONGEST_EXAMPLE ? "" : last, add)) {
      await this.#keys.during(() => this.#revealTheLatest());
    }
  }

  async #edit(edit: Edit): Promise<void> {
    await this.#alone(async () => {
      const change = await this.library.call("edit", edit);
      this.#steps.push({ ...change, edit });
      await this.#tree.refresh(edit.kind === "remove" ? { trail: edit.trail, by: -1 } : undefined);
      if (change.warnings.length > 0)
        showNotice("The change is made, but take care", warningList(change.warnings));
    });
  }

  async #alone(change: () => Promise<void>): Promise<void> {
    if (this.#change) return;
    await this.#keys.during(async () => {
      try {
        await (this.#change = change());
      } finally {
        this.#change = undefined;
        this.attempt(() => this.#showState());
      }
    });
  }

  async #showState(): Promise<void> {
    showChanges(
      this.#steps,
      (number) => this.#goTo(() => this.library.call("trailOfChange", number)),
      (count) => this.attempt(() => this.undo(count)),
    );
    byId<HTMLButtonElement>("undo").disabled = this.#steps.length === 0;
    showSummary(this.#name ?? "", await this.library.call("summary"));
    await this.search();
    await this.listDifferences();
  }

  #fail(error: unknown): void {
    const isCrash = error instanceof Refused && error.refusal.isCrash;
    const comfort = isCrash && this.isOpen ? " Your save and your changes are still here." : "";
    showNotice("That did not work", (error instanceof Error ? error.message : String(error)) + comfort);
  }
}
