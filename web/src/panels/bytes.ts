/** The bytes of the selected value, beside its fields. */

import { byId, counted, fill, make } from "../dom";
import type { Library } from "../library";
import { attempt } from "../notice";
import type { ByteLine } from "../types";
import { showPage } from "./entries";

/** Following the bytes reads the whole save again. Where that takes longer than this, it waits to be asked. */
const QUICK_MS = 400;

function hex(number: number, digits: number): string {
  return number.toString(16).padStart(digits, "0");
}

function draw({ offset, length, bytes, path, what, within, isUnderstood }: ByteLine, above: string): Node {
  const field = path.startsWith(above) ? path.slice(above.length).replace(/^\./, "") : path;
  const place = `${hex(offset, 6)} · ${counted(length, "byte")}${within === null ? "" : ` in ${within}`}`;
  const digits = bytes.map((byte) => hex(byte, 2)).join(" ") + (length > bytes.length ? " …" : "");
  return make(
    "li",
    { className: isUnderstood ? "bytes" : "bytes is-unknown" },
    make(
      "div",
      {},
      make("bdi", {}, field ? `${field}: ${what}` : what),
      make("div", { className: "note" }, place),
    ),
    make("code", {}, digits),
  );
}

/** The list of byte runs. */
export class BytesPanel {
  #path: string | undefined;
  #isQuick = true;

  constructor(private readonly library: Library) {
    byId("explain").onclick = () => attempt(() => this.show());
  }

  /** Notes the selected value, or that it has changed. */
  async follow(path = this.#path): Promise<void> {
    this.#path = path;
    if (this.#isQuick && !byId("bytes-panel").hidden) return this.show();
    this.#clear();
  }

  /** Lists the bytes of the selected value. */
  async show(start = 0): Promise<void> {
    const path = this.#path;
    if (path === undefined) return;
    const began = performance.now();
    this.#isQuick = false;
    const lines = await this.library.call("explain", path, start).catch((error: unknown) => {
      this.#clear();
      throw error;
    });
    this.#isQuick = performance.now() - began < QUICK_MS;
    if (path !== this.#path) return this.follow();
    byId("explain").hidden = true;
    fill(
      byId("bytes-total"),
      make("bdi", {}, path),
      ". Offsets are in hex, and count in the uncompressed save.",
    );
    showPage(
      "bytes",
      lines,
      (line) => draw(line, path),
      (start) => attempt(() => this.show(start)),
    );
  }

  #clear(): void {
    for (const part of ["total", "list", "pages"]) fill(byId(`bytes-${part}`));
    byId("explain").hidden = false;
  }
}
