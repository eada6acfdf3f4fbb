/** The open save: its changes, its searches, and its way back to a file. */

import { ask, askForElement, warningList } from "./dialogs";
import { byId, counted, fill, make, sizeText } from "./dom";
import { openField } from "./field";
import { type Library, Refused } from "./library";
import { showChanges, showDifferences, showHits, showPanel } from "./panels";
import type { Action } from "./row";
import { showNotice, showSummary } from "./summary";
import { Tree } from "./tree";
import type { Bytes, Change, Edit, Row, Summary, Trail, Written } from "./types";

/** A change that stands, with the edit that made it. */
type Step = Change & { edit: Edit };

/** A longer example would be no help in a dialog. */
const LONGEST_EXAMPLE = 20_000;

/** One save at a time. */
export class Session {
  readonly #tree: Tree;
  #name: string | undefined;
  #otherName: string | undefined;
  #steps: Step[] = [];
  /** What salvaging it has dropped, or what is wrong with it. */
  #warnings: string[] = [];
  /** The latest step in the user's copy of the file; `null` while they have no copy, as after a salvage. */
  #savedAt: Step | undefined | null;
  /** A change moves rows, so until the tree has caught up, no other may start from what it shows. */
  #isChanging = false;

  constructor(private readonly library: Library) {
    this.#tree = new Tree(byId("tree"), library, {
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
    return this.#savedAt !== this.#steps.at(-1);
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
    this.#savedAt = salvage ? null : undefined;
    this.#warnings = [
      ...(salvage ?? []),
      ...(summary.damage ? [`This save is damaged: ${summary.damage}`] : []),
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
    showPanel("differences");
    await this.listDifferences();
  }

  /** Lists what the text of the search field finds. */
  async search(): Promise<void> {
    const text = byId<HTMLInputElement>("search").value;
    showHits(text ? await this.library.call("find", text) : undefined, this.#jump);
  }

  /** Lists the differences that the filter lets through. */
  async listDifferences(): Promise<void> {
    const filter = byId<HTMLInputElement>("differences-filter").value;
    showDifferences(this.#otherName, await this.library.call("differences", filter), this.#jump);
  }

  /** Takes back so many of the latest changes. */
  async undo(count: number): Promise<void> {
    await this.#alone(async () => {
      for (const { edit } of this.#steps.toReversed().slice(0, count)) {
        await this.library.call("undo");
        this.#steps.pop();
        await this.#tree.refresh(edit.kind === "remove" ? { trail: edit.trail, by: 1 } : undefined);
      }
    });
    if (document.activeElement === document.body) byId("tree").focus();
  }

  /** Shows every warning, and then hands the file to the browser. */
  async download(): Promise<void> {
    const name = this.#name;
    if (name === undefined) return;
    const latest = this.#steps.at(-1);
    const { file, isForced } = await this.#encode();
    const warnings = [...this.#warnings, ...this.#steps.flatMap((step) => step.warnings), ...file.warnings];
    const contents = `${sizeText(file.bytes.length)} with ${counted(this.#steps.length, "change")}`;
    const isAgreed = await ask({
      title: `Download ${name}`,
      content: [
        make("p", {}, `${contents}. It has been read back, but only the game can tell whether it loads.`),
        isForced && make("p", { className: "problem" }, "The evidence speaks against this change."),
        warningList(warnings),
        make(
          "p",
          { className: "note" },
          "Close the game, and keep a copy of the original before you replace it.",
        ),
      ],
      agree: isForced ? "Download anyway" : "Download",
    });
    if (!isAgreed) return;
    const href = URL.createObjectURL(new Blob([file.bytes], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.#savedAt = latest;
  }

  async #encode(): Promise<{ file: Written; isForced: boolean }> {
    try {
      return { file: await this.library.call("encode", false), isForced: false };
    } catch (error) {
      if (!(error instanceof Refused && error.refusal.canBeForced)) throw error;
      return { file: await this.library.call("encode", true), isForced: true };
    }
  }

  readonly #jump = (path: string, isAbsent: boolean): void =>
    this.attempt(async () => this.#tree.reveal(await this.library.call("trail", path, isAbsent)));

  async #act(action: Exclude<Action, "toggle">, trail: Trail, row: Row): Promise<void> {
    if (this.#isChanging) return;
    if (action === "edit") return this.#openField(trail, row);
    if (action === "add") return this.#add(trail, row);
    const change = await this.#edit({ kind: action, trail });
    if (change && action === "duplicate") this.#jump(change.path, false);
    byId("tree").focus();
  }

  async #openField(trail: Trail, row: Row): Promise<void> {
    const field = await this.library.call("field", trail);
    const cell = this.#tree.hold(trail);
    if (!cell || !row.control) return;
    openField(cell, row.label, row.control, field, {
      submit: async (text) => void (await this.#edit({ kind: "set", trail, text })),
      close: () => {
        // If the user has gone elsewhere meanwhile, the focus stays there.
        if (document.activeElement === document.body || cell.contains(document.activeElement))
          byId("tree").focus();
        this.#tree.release();
      },
    });
  }

  async #add(trail: Trail, row: Row): Promise<void> {
    const last =
      row.children > 0 ? (await this.library.call("field", [...trail, row.children - 1])).text : "";
    const add = (key: string | undefined, text: string): Promise<unknown> =>
      this.#edit({ kind: "add", trail, key, text });
    if (await askForElement(row.label, row.takesKeys, last.length > LONGEST_EXAMPLE ? "" : last, add)) {
      await this.#tree.reveal([...trail, row.children]);
    }
  }

  async #edit(edit: Edit): Promise<Change | undefined> {
    return this.#alone(async () => {
      const change = await this.library.call("edit", edit);
      this.#steps.push({ ...change, edit });
      await this.#tree.refresh(edit.kind === "remove" ? { trail: edit.trail, by: -1 } : undefined);
      if (change.warnings.length > 0)
        showNotice("The change is made, but take care", warningList(change.warnings));
      return change;
    });
  }

  async #alone<Result>(change: () => Promise<Result>): Promise<Result | undefined> {
    if (this.#isChanging) return undefined;
    this.#isChanging = true;
    try {
      return await change();
    } finally {
      this.#isChanging = false;
      this.attempt(() => this.#showState());
    }
  }

  async #showState(): Promise<void> {
    showChanges(this.#steps, this.#jump, (count) => this.attempt(() => this.undo(count)));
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
