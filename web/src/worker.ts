/** Runs the library away from the page, so that a large save never freezes it. */

import * as library from "../target/bindings/gvas_wasm.js";
import moduleBytes from "../target/bindings/gvas_wasm_bg.wasm";
import type * as types from "./types";

// The bundler gives that file's bytes, whereas its types describe the module inside.
library.initSync({ module: moduleBytes as unknown as BufferSource });

const packs = library.packs();
let opened: library.Editor | undefined;

function editor(): library.Editor {
  if (!opened) throw new Error("no save is open");
  return opened;
}

function written(file: library.Written): types.Written {
  const copy = { bytes: file.bytes as types.Bytes, warnings: file.warnings };
  file.free();
  return copy;
}

function edited(edit: types.Edit): string {
  const trail = Uint32Array.from(edit.trail);
  switch (edit.kind) {
    case "set":
      return editor().set(trail, edit.text);
    case "add":
      return editor().add(trail, edit.key, edit.text);
    case "duplicate":
      return editor().duplicate(trail);
    case "remove":
      return editor().remove(trail);
  }
}

const calls: types.Calls = {
  sample: () => library.sample() as types.Bytes,
  salvage: (file) => written(library.salvage(packs, file)),
  open(file) {
    // A file that is refused leaves the old one open.
    const next = new library.Editor(packs, file);
    opened?.free();
    opened = next;
    return calls.summary();
  },
  summary: () => JSON.parse(editor().summary()) as types.Summary,
  rows: (trails) => trails.map((trail) => JSON.parse(editor().row(Uint32Array.from(trail))) as types.Row),
  field: (trail) => JSON.parse(editor().field(Uint32Array.from(trail))) as types.Field,
  path: (trail) => editor().path(Uint32Array.from(trail)),
  trail: (path, isAbsent) => [...editor().trail(path, isAbsent)],
  edit: (edit) => JSON.parse(edited(edit)) as types.Change,
  trailOfChange: (number) => [...editor().trail_of_change(number)],
  undo: () => editor().undo(),
  find: (text) => JSON.parse(editor().find(text)) as types.Listing<types.Hit>,
  compare: (file) => editor().compare(file),
  differences: (filter) => JSON.parse(editor().differences(filter)) as types.Listing<types.Difference>,
  encode: (force) => written(editor().encode(force)),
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
