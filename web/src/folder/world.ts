/** A Palworld world, and the jobs that have been done on it. The user's own files are never touched. */

import { History } from "../history";
import type { Library } from "../library";
import type { Done, Folder, Job, WorldLists } from "./types";

/** The world's files and lists at one time. */
interface Stage {
  folder: Folder;
  lists: WorldLists;
}

/** A job, and the world after it. */
export type WorldStep = Stage & Omit<Done, "files">;

/** Each step has the whole world, and shares with the others the files that it has not changed. */
export class World {
  readonly history = new History<WorldStep>();

  private constructor(
    private readonly library: Library,
    private readonly first: Stage,
  ) {}

  /** It fails if the folder is no world of Palworld. */
  static async open(library: Library, folder: Folder): Promise<World> {
    return new World(library, { folder, lists: await library.call("world", folder) });
  }

  /** The world after the latest job. */
  get now(): Stage {
    return this.history.steps.at(-1) ?? this.first;
  }

  /** Does a job, and gives its account. A copy needs the `source` that has the player. */
  async run(job: Job, force: boolean, source?: Folder): Promise<string[]> {
    const before = this.now.folder;
    const { account, warnings, files: changed } = await this.library.call("job", before, job, force, source);
    if (changed.length === 0) return account;
    const files = new Map(before.files);
    for (const { name, content } of changed) {
      if (content) files.set(name, content);
      else files.delete(name);
    }
    const folder = { name: before.name, files };
    this.history.add({ folder, lists: await this.library.call("world", folder), account, warnings });
    return account;
  }
}
