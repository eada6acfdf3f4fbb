// What the page's library says about a save, with no browser. `python/tests/agree.py` compares that with Python and the command.
// It takes the save, a text to search for and an edited copy, and prints JSON.

import { readFileSync } from "node:fs";
import * as library from "../target/bindings/gvas_wasm.js";

library.initSync({ module: readFileSync(new URL("../target/bindings/gvas_wasm_bg.wasm", import.meta.url)) });
const [file, text, copy] = process.argv.slice(2);
const [open, other] = [file, copy].map((path) => new library.Editor(library.packs(), readFileSync(path)));

function everyItem(pageFrom) {
  const items = [];
  for (let page = pageFrom(0); page.items.length > 0; page = pageFrom(items.length)) {
    items.push(...page.items);
    if (items.length === page.count) break;
  }
  return items;
}

const differences = (start) => JSON.parse(open.differences(other, "", start));
console.log(
  JSON.stringify({
    summary: JSON.parse(open.summary()),
    hits: everyItem((start) => JSON.parse(open.find(text, start))),
    differences: everyItem((start) => differences(start).listing),
    outside: differences(0).outside,
  }),
);
