// Saves that are built byte by byte, and what the command makes of a save.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const PROJECT = join(import.meta.dirname, "../..");
const COMMAND = process.env.GVAS ?? join(PROJECT, "target/debug/gvas");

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

export const rows = (...numbers) =>
  records(
    "Rows",
    "Row",
    numbers.map((number) => members(integer("N", number))),
  );
export const string = (name, value) => tag(name, "Str", text(value));
export const enumerator = (name, value) => tag(name, "Enum", text(value), text(value.split("::")[0]));

/** A save of UE 4.27. */
export function save(...properties) {
  const engine = [Buffer.from(Uint16Array.of(4, 27, 2).buffer), ints(1), text("UE")];
  const header = [Buffer.from("GVAS"), ints(2, 522), ...engine, ints(3, 0), text("/Script/Test.Save")];
  return Buffer.concat([...header, members(...properties), ints(0)]);
}

export const fixture = (name) => readFileSync(join(PROJECT, "fixtures", name));

/** What the command prints. It may answer no, as `diff` does when it finds something. */
export function gvas(...words) {
  const { status, stdout, stderr } = spawnSync(COMMAND, words, { encoding: "utf8", maxBuffer: Infinity });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** Gives `work` a temporary folder with these files, by their paths below it. */
export async function inAFolder(files, work) {
  const folder = mkdtempSync(join(tmpdir(), "gvas-web-"));
  try {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    }
    return await work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** What a file is after some runs of the command, such as `["set", "Gold", "5"]`. */
export function afterCommands(bytes, ...commands) {
  const folder = mkdtempSync(join(tmpdir(), "gvas-web-"));
  const file = join(folder, "Slot.sav");
  try {
    writeFileSync(file, bytes);
    for (const [command, ...words] of commands) {
      execFileSync(COMMAND, [command, file, ...words], { stdio: "pipe" });
    }
    return readFileSync(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const CORPUS = process.env.GVAS_CORPUS;
/** The options of a test that needs real saves. */
export const withRealSaves = { skip: !CORPUS && "GVAS_CORPUS is not set", timeout: 120_000 };
export const real = (path) => readFileSync(join(CORPUS, path));
