/** The screen of a folder: its files, and the jobs on any Palworld world in it. */

import { ask, mayDiscard, warningList } from "../dialogs";
import { afterTyping, byId, counted, fill, make, sizeText } from "../dom";
import { handOver } from "../download";
import { Library, refusalOf } from "../library";
import { clearNotice, showNotice } from "../notice";
import type { Progress } from "../progress";
import { showScreen } from "../screens";
import { readWorld, type Tree, worldsIn } from "./dropped";
import { Jobs } from "./jobs";
import { table, type TableRow } from "./table";
import { World } from "./world";
import { drawSteps, drawWorld } from "./world-view";

const ADVICE =
  "Stop the server. Move the old folder away and keep it, then unpack this one in its place. Unpacking over the old one would leave the files that a job has removed. Backups are not in the archive.";

const EDITS_ARE_APART =
  "A file that you open from the list is edited and downloaded by itself. Its changes are not in the world's archive.";

/** What the screen needs of the one for a save. */
export interface Editor {
  openSave(file: File): Promise<unknown>;
  hasEdits(): boolean;
}

/** One folder at a time. It has a worker of its own, so cancelling a job leaves an open save alone. */
export class FolderScreen {
  readonly #library: Library;
  readonly #filter = byId<HTMLInputElement>("folder-filter");
  #tree: Tree = new Map();
  #world: World | undefined;
  /** Where the world lies in the tree. */
  #worldPath = "";
  #isAsking = false;

  constructor(
    progress: Progress,
    private readonly editor: Editor,
  ) {
    this.#library = new Library(progress);
    afterTyping(this.#filter, () => this.#draw());
  }

  /** Whether closing the page would lose something. */
  get isUnsaved(): boolean {
    return this.#world?.history.isUnsaved ?? false;
  }

  /** Opens a folder in the place of the present one. */
  async open(tree: Tree): Promise<void> {
    if (tree.size === 0) return showNotice("That folder has no files", false);
    if (this.isUnsaved && !(await mayDiscard("The world"))) return;
    clearNotice();
    this.#tree = tree;
    this.#world = undefined;
    this.#filter.value = "";
    document.body.classList.add("has-folder");
    this.show();
    const [world, another] = worldsIn(tree);
    if (world !== undefined && another === undefined) await this.#openTheWorld(world);
  }

  /** Brings the screen to the front. */
  show(): void {
    showScreen("folder", [...this.#tree.keys()][0]?.split("/")[0] ?? "");
    this.#draw();
  }

  /** Asks which player of the world in another folder to copy. */
  async copyFrom(tree: Tree): Promise<void> {
    const [path, another] = worldsIn(tree);
    if (path === undefined || another !== undefined)
      throw new Error("Choose the one folder that holds the other world's Level.sav.");
    await this.#run(async (jobs) => jobs.copy(await readWorld(tree, path)));
  }

  /** Takes the latest job back, or does the one that was undone last again. */
  step(direction: "undo" | "redo"): void {
    // A job or a download is working on the world as it is now.
    if (this.#isAsking) return;
    this.#world?.history[direction]();
    clearNotice();
    this.#draw();
  }

  /** Offers the whole world as one archive. */
  async download(): Promise<void> {
    await this.#asking(async (world) => {
      const { folder } = world.now;
      const { steps } = world.history;
      const file = new File([await this.#library.call("zip", folder)], `${folder.name}.zip`, {
        type: "application/zip",
      });
      const contents = `${counted(folder.files.size, "file")} after ${counted(steps.length, "job")}`;
      const content = [
        make(
          "p",
          {},
          `${contents}. Each changed file has been read back, but only the game can tell whether the world loads.`,
        ),
        this.editor.hasEdits() && make("p", { className: "problem" }, EDITS_ARE_APART),
        warningList(steps.flatMap((step) => step.warnings)),
        make("p", { className: "note" }, ADVICE),
      ];
      if (await ask({ title: `Download ${file.name}`, content, agree: "Download" }))
        handOver(file, world.history);
    });
  }

  async #openTheWorld(path: string): Promise<void> {
    if (this.isUnsaved && !(await mayDiscard("The world"))) return;
    const tree = this.#tree;
    const open = async (): Promise<void> => {
      const world = await World.open(this.#library, await readWorld(tree, path));
      if (tree === this.#tree) [this.#world, this.#worldPath] = [world, path];
    };
    const refusal = await refusalOf(open());
    if (refusal) showNotice(`${path} cannot be opened as a Palworld world`, refusal.message);
    this.#draw();
  }

  async #asking(work: (world: World) => Promise<void>): Promise<void> {
    if (!this.#world || this.#isAsking) return;
    this.#isAsking = true;
    await work(this.#world).finally(() => (this.#isAsking = false));
  }

  async #run(job: (jobs: Jobs) => Promise<void>): Promise<void> {
    await this.#asking(async (world) => {
      const count = world.history.steps.length;
      await job(new Jobs(this.#library, world));
      if (world.history.steps.length === count) return;
      clearNotice();
      this.#draw();
      byId("folder").scrollTop = 0;
    });
  }

  /** A world's files are listed as its jobs have left them. The saves come first. */
  #fileRows(): TableRow[] {
    const files = this.#world?.now.folder.files;
    const ofTheWorld = [...(files ?? [])].map(([name, content]) => ({
      path: this.#worldPath + name,
      size: content.size,
      file: (): File => new File([content], name.split("/").at(-1) ?? name),
    }));
    const others = [...this.#tree].filter(([path]) => !files || !path.startsWith(this.#worldPath));
    const all = [
      ...ofTheWorld,
      ...others.map(([path, file]) => ({ path, size: file.size, file: () => file })),
    ];
    const rank = ({ path }: { path: string }): number => Number(!/\.sav$/i.test(path));
    all.sort((one, other) => rank(one) - rank(other) || (one.path < other.path ? -1 : 1));
    return all.map(({ path, size, file }) => ({
      cells: [path.slice(path.indexOf("/") + 1), sizeText(size)],
      actions: { Open: () => this.editor.openSave(file()) },
    }));
  }

  #draw(): void {
    const [world, filter] = [this.#world, this.#filter.value];
    const closed = worldsIn(this.#tree).filter((path) => !world || path !== this.#worldPath);
    const worlds = closed.map((path) => ({
      cells: [path],
      actions: { Open: () => this.#openTheWorld(path) },
    }));
    const events = {
      run: (job: (jobs: Jobs) => Promise<void>) => this.#run(job),
      chooseASource: () => Promise.resolve(byId("source-picker").click()),
    };
    fill(
      byId("folder-lists"),
      world && drawSteps(world.history.steps),
      ...(world ? drawWorld(world.now.lists, filter, events) : []),
      worlds.length > 0 && table("Worlds", ["Folder"], worlds, filter),
      table(
        "Files",
        ["Name", "Size"],
        this.#fileRows(),
        filter,
        world !== undefined && make("p", { className: "note" }, EDITS_ARE_APART),
      ),
    );
    byId("world-buttons").hidden = !world;
    byId<HTMLButtonElement>("undo-a-job").disabled = !world?.history.steps.length;
    byId<HTMLButtonElement>("redo-a-job").disabled = !world?.history.next;
  }
}
