// Saves that are built byte by byte, and what the command makes of a save.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PROJECT = join(import.meta.dirname, "../..");

export const ints = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer);
export const text = (string) =>
  Buffer.concat([ints(string.length + 1), Buffer.from(`${string}\0`, "latin1")]);
export const members = (...properties) => Buffer.concat([...properties, text("None")]);

export function tag(name, kind, value, ...extras) {
  return Buffer.concat([
    text(name),
    text(`${kind}Property`),
    ints(value.length, 0),
    ...extras,
    Buffer.of(0),
    value,
  ]);
}

export const integer = (name, number) => tag(name, "Int", ints(number));
export const record = (name, kind, value) => tag(name, "Struct", value, text(kind), Buffer.alloc(16));

export function array(name, kind, count, elements) {
  return tag(name, "Array", Buffer.concat([ints(count), elements]), text(`${kind}Property`));
}

export const records = (name, kind, elements) =>
  array(name, "Struct", elements.length, record(name, kind, Buffer.concat(elements)));

/** A save of UE 4.27. */
export function save(...properties) {
  const engine = [Buffer.from(Uint16Array.of(4, 27, 2).buffer), ints(1), text("UE")];
  const header = [Buffer.from("GVAS"), ints(2, 522), ...engine, ints(3, 0), text("/Script/Test.Save")];
  return Buffer.concat([...header, members(...properties), ints(0)]);
}

export const fixture = (name) => readFileSync(join(PROJECT, "fixtures", name));

/** What a file is after some runs of the command, such as `["set", "Gold", "5"]`. */
export function afterCommands(bytes, ...commands) {
  const folder = mkdtempSync(join(tmpdir(), "gvas-web-"));
  const file = join(folder, "Slot.sav");
  try {
    writeFileSync(file, bytes);
    for (const [command, ...words] of commands) {
      execFileSync(join(PROJECT, "target/debug/gvas"), [command, file, ...words], { stdio: "pipe" });
    }
    return readFileSync(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
