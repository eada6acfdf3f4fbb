/** Runs the library away from the page, so that a large save never freezes it. */

import * as library from "../target/bindings/gvas_wasm.js";
import moduleBytes from "../target/bindings/gvas_wasm_bg.wasm";
import type { Done, Folder } from "./folder/types";
import type * as types from "./types";

// The bundler gives that file's bytes, whereas its types describe the module inside.
library.initSync({ module: moduleBytes as unknown as BufferSource });

const packs = library.packs();
/** The packs with any mappings, and the saves that were opened with them. */
let loaded: { packs: library.Packs; open?: library.Editor; other?: library.Editor } = { packs };

function editor(which: "open" | "other" = "open"): library.Editor {
  const found = loaded[which];
  if (!found) throw new Error("no save is open");
  return found;
}

/** The library gives JSON in the shape that the call declares. */
function parsed<Shape>(json: string): Shape {
  return JSON.parse(json) as Shape;
}

function written(file: library.Written): types.Written {
  const copy = { bytes: file.bytes as types.Bytes, warnings: file.warnings };
  file.free();
  return copy;
}

function edited(target: library.Editor, edit: types.Edit): string {
  const trail = Uint32Array.from(edit.trail);
  switch (edit.kind) {
    case "set":
      return target.set(trail, edit.text);
    case "add":
      return target.add(trail, edit.key, edit.text);
    case "insert":
      return target.insert(trail, edit.name, edit.typeName, edit.text);
    case "duplicate":
      return target.duplicate(trail);
    case "remove":
      return target.remove(trail);
  }
}

/** An edit names its row by positions, and other mappings can put another value there. */
function replay(target: library.Editor, { edit, path }: types.Step): void {
  if (parsed<types.Change>(edited(target, edit)).path === path) return;
  const message = `the change to ${path} no longer fits; download the save, and open that file`;
  const refusal: types.Refusal = { message, cause: message, isDamage: false, canBeForced: false };
  // eslint-disable-next-line @typescript-eslint/only-throw-error -- A refusal is JSON, as the library's are.
  throw JSON.stringify(refusal);
}

function free({ packs: own, open, other }: typeof loaded): void {
  for (const part of [open, other, own === packs ? undefined : own]) part?.free();
}

function load(state: types.State): void {
  let next: typeof loaded = { packs: state.mappings ? packs.with_mappings(state.mappings) : packs };
  try {
    for (const which of ["open", "other"] as const) {
      const source = state[which];
      if (!source) continue;
      const target = (next[which] = new library.Editor(next.packs, source.file));
      for (const step of source.steps) replay(target, step);
    }
    [loaded, next] = [next, loaded];
  } catch (thrown) {
    // After a trap, nothing may be called.
    if (typeof thrown === "string") free(next);
    throw thrown;
  }
  free(next);
}

function folderOf({ name, files }: Folder): library.Folder {
  const folder = new library.Folder(name);
  for (const [path, content] of files)
    folder.add(path, new Uint8Array(new FileReaderSync().readAsArrayBuffer(content)));
  return folder;
}

function done(job: library.Done): Done {
  const changed = job.files;
  const files = changed.map(({ name, bytes }) => ({
    name,
    content: bytes && new Blob([bytes as types.Bytes]),
  }));
  const copy = { account: job.account, warnings: job.warnings, files };
  for (const part of [job, ...changed]) part.free();
  return copy;
}

const calls: types.Calls = {
  packs: () => packs.names(),
  sample: () => library.sample() as types.Bytes,
  salvage: (file) => written(library.salvage(packs, file)),
  load,
  compare(file) {
    const next = new library.Editor(loaded.packs, file);
    loaded.other?.free();
    loaded.other = next;
  },
  exchange() {
    loaded = { packs: loaded.packs, open: editor("other"), other: editor() };
  },
  summary: (of) => parsed(editor(of).summary()),
  rows: (trails) => trails.map((trail) => parsed(editor().row(Uint32Array.from(trail)))),
  field: (trail) => parsed(editor().field(Uint32Array.from(trail))),
  choicesInside: (trail) => parsed(editor().choices_inside(Uint32Array.from(trail))),
  omitted: (trail) => parsed(editor().omitted(Uint32Array.from(trail))),
  path: (trail) => editor().path(Uint32Array.from(trail)),
  trail: (path, isAbsent) => [...editor().trail(path, isAbsent)],
  edit: (edit) => parsed(edited(editor(), edit)),
  trailOfChange: (number) => [...editor().trail_of_change(number)],
  undo: () => editor().undo(),
  find: (text, start) => parsed(editor().find(text, start)),
  differences: (filter, start) => parsed(editor().differences(editor("other"), filter, start)),
  explain: (path, start) => parsed(editor().explain(path, start)),
  encode: (force) => written(editor().encode(force)),
  world: (folder) => parsed(library.world_lists(packs, folderOf(folder))),
  pals: (folder, player) => parsed(library.pals(packs, folderOf(folder), player)),
  job: (folder, job, force, source) =>
    done(library.run_a_job(packs, folderOf(folder), JSON.stringify(job), force, source && folderOf(source))),
  zip: (folder) => new Blob([folderOf(folder).into_zip() as types.Bytes]),
};

self.onmessage = ({ data }: MessageEvent<types.Request>) => {
  const call = calls[data.name].bind(calls) as (...values: unknown[]) => unknown;
  try {
    self.postMessage({ result: call(...data.values) } satisfies types.Reply);
  } catch (thrown) {
    // The library throws JSON. Anything else is a trap, which reaches the page as the worker's error.
    if (typeof thrown !== "string") throw thrown;
    self.postMessage({ refusal: JSON.parse(thrown) as types.Refusal } satisfies types.Reply);
  }
};
