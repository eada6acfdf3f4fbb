/** The open save, the one that it is compared with, and their mappings. The worker's copies follow these. */

import { History } from "./history";
import { Library } from "./library";
import type { Progress } from "./progress";
import type { Bytes, Source, State, Step } from "./types";

/** A file's name and its bytes. */
export interface NamedFile {
  name: string;
  bytes: Bytes;
}

/** A file as it came, and what the user has done to it. */
export interface OpenSave extends NamedFile {
  history: History<Step>;
  /** What salvaging it has dropped. */
  salvage: string[];
}

function sourceOf(save: OpenSave | undefined): Source | undefined {
  return save && { file: save.bytes, steps: save.history.steps };
}

/** Each change here is made in the worker first, so one that fails leaves both as they were. */
export class Saves {
  readonly library: Library;
  open: OpenSave | undefined;
  other: OpenSave | undefined;
  mappings: NamedFile | undefined;

  constructor(progress: Progress) {
    this.library = new Library(progress, () => this.#state());
  }

  /** Opens a file in the place of both saves. `salvage` is the account of the salvage that has made it. */
  async replace(file: NamedFile, salvage?: string[]): Promise<void> {
    // Mappings that came with an earlier save may be another game's.
    const mappings = this.open ? undefined : this.mappings;
    await this.library.call("load", { mappings: mappings?.bytes, open: { file: file.bytes, steps: [] } });
    this.open = { ...file, history: new History(!salvage), salvage: salvage ?? [] };
    this.other = undefined;
    this.mappings = mappings;
  }

  /** Opens the save to compare with. */
  async compare(file: NamedFile): Promise<void> {
    await this.library.call("compare", file.bytes);
    this.other = { ...file, history: new History(), salvage: [] };
  }

  /** Makes the other save the open one. Each keeps its changes. */
  async exchange(): Promise<void> {
    await this.library.call("exchange");
    [this.open, this.other] = [this.other, this.open];
  }

  /** Reads both saves again with these mappings, and makes their changes again. */
  async useMappings(file: NamedFile): Promise<void> {
    await this.library.call("load", { ...this.#state(), mappings: file.bytes });
    this.mappings = file;
  }

  #state(): State {
    return { mappings: this.mappings?.bytes, open: sourceOf(this.open), other: sourceOf(this.other) };
  }
}
