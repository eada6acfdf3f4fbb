/** The files of a folder that was dropped or chosen. None is read until it is needed. */

import type { Bytes } from "../types";
import type { Folder } from "./types";

/** A file, or a world's files together, must fit with their tree in the 4 GiB that WebAssembly has. */
const MOST_BYTES = 1_000_000_000;
const MOST_FILES = 50_000;

/** Files by their paths, each of which starts with the folder's own name. */
export type Tree = Map<string, File>;

/** The bytes of a file that is not too large. */
export async function bytesOf(file: File): Promise<Bytes> {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is over 1 GB, which is more than this page opens.`);
  return new Uint8Array(await file.arrayBuffer());
}

function requireFewEnough(count: number): void {
  if (count > MOST_FILES)
    throw new Error("This folder has over 50,000 files. Take the one that holds the saves.");
}

/** The files that a folder picker has given. */
export function treeOfChosen(files: File[]): Tree {
  requireFewEnough(files.length);
  return new Map(files.map((file) => [file.webkitRelativePath, file]));
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (more.length === 0) return all;
    all.push(...more);
  }
}

/** Every file in what was dropped. Several things together are taken for the contents of one folder. */
export async function treeOfDropped(dropped: FileSystemEntry[]): Promise<Tree> {
  const above = dropped.length > 1 ? "Dropped/" : "";
  const tree: Tree = new Map();
  const add = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isDirectory) {
      for (const inner of await entriesIn(entry as FileSystemDirectoryEntry)) await add(inner);
    } else {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      requireFewEnough(tree.set(above + entry.fullPath.slice(1), file).size);
    }
  };
  for (const entry of dropped) await add(entry);
  return tree;
}

/** The folders that hold a `Level.sav`, each with a slash at its end. The game's own backups count only if there is no other. */
export function worldsIn(tree: Tree): string[] {
  const all = [...tree.keys()].flatMap((path) => /^(.*\/)level\.sav$/i.exec(path)?.[1] ?? []).sort();
  const live = all.filter((path) => !/\/backup\//i.test(path));
  return live.length > 0 ? live : all;
}

/** Reads the files of a world. Backups, the game's and the command's, are no part of it. */
export async function readWorld(tree: Tree, path: string): Promise<Folder> {
  const below = [...tree].flatMap(([name, file]) =>
    name.startsWith(path) ? [[name.slice(path.length), file] as const] : [],
  );
  const own = below.filter(([name]) => !/^(backup|\.gvas-jobs)\/|\.bak\d*$/i.test(name));
  if (own.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES)
    throw new Error(`${path} is over 1 GB, which is more than this page opens.`);
  const files = new Map<string, Blob>();
  // A copy stays as it is when the game writes the file again.
  for (const [name, file] of own) files.set(name, new Blob([await bytesOf(file)]));
  return { name: path.split("/").at(-2) ?? "", files };
}
