/** The open save in its tree: changing it, and taking changes back. */

import { Adder } from "./adding";
import { warningList } from "./dialogs";
import { byId, fill } from "./dom";
import { download } from "./download";
import { OpenField } from "./field";
import type { Library } from "./library";
import { attempt, clearNotice, showFailure, showNotice } from "./notice";
import { BytesPanel } from "./panels/bytes";
import { showChanges } from "./panels/changes";
import { DifferencesPanel } from "./panels/differences";
import { SearchPanel } from "./panels/search";
import { connectTabs, type Panel, showPanel } from "./panels/tabs";
import type { Action } from "./row";
import type { NamedFile, Saves } from "./saves";
import { showScreen } from "./screens";
import { showSummary } from "./summary";
import { Tree } from "./tree";
import { TypeAhead } from "./type-ahead";
import type { Edit, Row, Trail } from "./types";

/** The screen of a save. */
export class Session {
  readonly #keys = new TypeAhead(byId("tree"));
  readonly #library: Library;
  readonly #tree: Tree;
  readonly #adder: Adder;
  readonly #search: SearchPanel;
  readonly #differences: DifferencesPanel;
  readonly #bytes: BytesPanel;
  /** A change moves rows, so until the tree has caught up, no other may start from what it shows. */
  #change: Promise<void> | undefined;
  #field: OpenField | undefined;
  #isAsking = false;
  /** Above zero while the save is being replaced or written. A change would then reach another save, or miss the file. */
  #freezes = 0;

  constructor(private readonly saves: Saves) {
    const library = (this.#library = saves.library);
    const jump = (path: string, isAbsent: boolean): void =>
      this.#goTo(() => library.call("trail", path, isAbsent));
    const show = (path: string): void => this.#goTo(() => library.call("trail", path, false), false);
    this.#adder = new Adder(library, (edit) => this.#edit(edit));
    this.#search = new SearchPanel(library, jump, show);
    this.#differences = new DifferencesPanel(saves, jump);
    this.#bytes = new BytesPanel(library);
    this.#tree = new Tree(byId("tree"), library, this.#keys, {
      leaveField: async () => (await this.#field?.apply()) ?? true,
      act: (action, trail, row) => attempt(() => this.#act(action, trail, row)),
      select: (trail) => attempt(() => this.#follow(trail)),
      fail: showFailure,
    });
    connectTabs((panel) => panel === "bytes" && attempt(() => this.#bytes.show()));
  }

  /** Whether closing the page would lose something. */
  get isUnsaved(): boolean {
    const { open, other } = this.saves;
    return [open?.history.isUnsaved, other?.history.isUnsaved, this.#field?.isChanged].includes(true);
  }

  /** Opens a file in the place of the present ones. `salvage` is the account of the salvage that has made it. */
  async open(file: NamedFile, salvage?: string[]): Promise<void> {
    await this.#start("search", async () => {
      await this.saves.replace(file, salvage);
      this.#search.reset();
    });
  }

  /** Compares the save with another file. */
  async compare(file: NamedFile): Promise<void> {
    await this.saves.compare(file);
    clearNotice();
    showPanel("differences");
    await this.#differences.reset();
    await this.#differences.refresh();
  }

  /** Goes on with the other save, and compares it with this one as it is now. */
  async exchange(): Promise<void> {
    if (!(await this.#settle())) return;
    clearNotice();
    await this.#start("differences", () => this.saves.exchange());
  }

  /** Reads the saves with mappings, or else the next one that is opened. */
  async useMappings(file: NamedFile): Promise<void> {
    if (!(await this.#settle())) return;
    const load = (): Promise<void> => this.saves.useMappings(file);
    await (this.saves.open ? this.#start("search", load) : load());
  }

  /** Asks for a property to add at the top of the save. */
  async addToTheRoot(): Promise<void> {
    if (!(await this.#settle())) return;
    const [root] = await this.#library.call("rows", [[]]);
    if (root) await this.#act("add", [], root);
  }

  /** Takes back the latest change, or else all but the first `kept`, and goes to the place of the earliest. */
  async undo(kept?: number): Promise<void> {
    const history = this.saves.open?.history;
    if (!history || (this.#field && !(await this.#field.apply()))) return;
    await this.#alone(async () => {
      clearNotice();
      for (const { edit } of history.steps.slice(kept ?? -1).reverse()) {
        await this.#library.call("undo");
        history.undo();
        await this.#tree.refresh(edit.kind === "remove" ? { trail: edit.trail, by: 1 } : undefined);
        await this.#tree.reveal(edit.trail);
      }
    });
  }

  /** Makes the change that was undone last again. */
  async redo(): Promise<void> {
    const history = this.saves.open?.history;
    if (!history || (this.#field && !(await this.#field.apply()))) return;
    await this.#alone(async () => {
      const edit = history.next?.edit;
      if (!edit) return;
      await this.#library.call("edit", edit);
      history.redo();
      await this.#refreshAfter(edit);
      await this.#revealTheLatest();
    });
  }

  /** Offers the save as a file. */
  async download(): Promise<void> {
    await this.#asking(async () => {
      const { open } = this.saves;
      if (open && this.#freezes === 0 && (await this.#settle()))
        await this.#frozen(() => download(this.#library, open));
    });
  }

  /** Shows the save that `load` puts in the place of the open one. */
  async #start(panel: Panel, load: () => Promise<void>): Promise<void> {
    await this.#frozen(async () => {
      await load();
      this.#field = undefined;
      this.#adder.reset();
      document.body.classList.add("has-save");
      showScreen("save", this.saves.open?.name ?? "");
      showPanel(panel);
      await this.#tree.reset();
    });
    byId("tree").focus();
    await this.#differences.reset();
    await this.#showState();
  }

  /** Waits for any change, and lets no other start until `work` has ended. */
  async #frozen(work: () => Promise<void>): Promise<void> {
    this.#freezes += 1;
    try {
      await this.#change?.catch(() => undefined);
      await work();
    } finally {
      this.#freezes -= 1;
    }
  }

  /** Applies what is typed in an open field, and waits for any change. It gives false if that value is refused. */
  async #settle(): Promise<boolean> {
    const isApplied = (await this.#field?.apply()) ?? true;
    await this.#change?.catch(() => undefined);
    return isApplied;
  }

  #goTo(find: () => Promise<Trail>, takesTheFocus = true): void {
    attempt(() =>
      this.#keys.during(async () => (await this.#settle()) && this.#tree.reveal(await find(), takesTheFocus)),
    );
  }

  async #follow(trail: Trail): Promise<void> {
    const path = await this.#library.call("path", trail);
    fill(byId("path"), path);
    await this.#bytes.follow(path);
  }

  async #act(action: Exclude<Action, "toggle">, trail: Trail, row: Row): Promise<void> {
    if (this.#change || this.#field || this.#freezes > 0) return;
    if (action === "edit") return this.#keys.during(() => this.#openField(trail, row));
    if (action === "add") return this.#asking(() => this.#add(trail, row));
    await this.#keys.during(async () => {
      await this.#edit({ kind: action, trail });
      if (action === "duplicate") await this.#revealTheLatest();
      byId("tree").focus();
    });
  }

  async #add(trail: Trail, row: Row): Promise<void> {
    const steps = this.saves.open?.history.steps ?? [];
    const count = steps.length;
    if (await this.#adder.addTo(trail, row)) return this.#keys.during(() => this.#revealTheLatest());
    // The user may have cancelled while the change was being made.
    await this.#change?.catch(() => undefined);
    if (steps.length > count) await this.undo(count);
  }

  /** A dialog may take a while to come, and a second click meanwhile must not bring another. */
  async #asking(work: () => Promise<void>): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    await work().finally(() => (this.#isAsking = false));
  }

  async #revealTheLatest(): Promise<void> {
    const count = this.saves.open?.history.steps.length ?? 0;
    await this.#tree.reveal(await this.#library.call("trailOfChange", count - 1));
  }

  async #openField(trail: Trail, { label, control }: Row): Promise<void> {
    const field = await this.#library.call("field", trail);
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

  async #edit(edit: Edit): Promise<void> {
    if (this.#freezes > 0) throw new Error("The save is being read or written. Try again once that is done.");
    await this.#alone(async () => {
      const change = await this.#library.call("edit", edit);
      this.saves.open?.history.add({ ...change, edit });
      await this.#refreshAfter(edit);
      if (change.warnings.length > 0)
        showNotice("The change is made, but take care", warningList(change.warnings));
    });
  }

  #refreshAfter({ kind, trail }: Edit): Promise<void> {
    return this.#tree.refresh(kind === "remove" ? { trail, by: -1 } : undefined);
  }

  async #alone(change: () => Promise<void>): Promise<void> {
    if (this.#change || this.#freezes > 0) return;
    await this.#keys.during(async () => {
      try {
        await (this.#change = change());
      } finally {
        this.#change = undefined;
        attempt(() => this.#showState());
      }
    });
  }

  async #showState(): Promise<void> {
    const history = this.saves.open?.history;
    showChanges(
      history?.steps ?? [],
      (number) => this.#goTo(() => this.#library.call("trailOfChange", number)),
      (kept) => attempt(() => this.undo(kept)),
    );
    byId<HTMLButtonElement>("undo").disabled = !history?.steps.length;
    byId<HTMLButtonElement>("redo").disabled = !history?.next;
    showSummary(await this.#library.call("summary", "open"), this.saves.mappings?.name);
    await Promise.all([this.#search.refresh(), this.#differences.refresh()]);
  }
}
