/** Starts the page, and gets files into it. */

import { ask, warningList } from "./dialogs";
import { button, byId, make } from "./dom";
import { Library, Refused } from "./library";
import { connectTabs, showPanel } from "./panels";
import { Session } from "./session";
import { clearNotice, showNotice } from "./summary";
import type { Bytes } from "./types";

/** The file, its payload and its tree must all fit in the 4 GiB that WebAssembly has. */
const LARGEST_FILE = 1_000_000_000;
const TYPING_PAUSE_MS = 250;

const library = new Library((isBusy) => document.body.classList.toggle("is-busy", isBusy));
const session = new Session(library);

/** The two files, as they came. */
let opened: File | undefined;
let compared: File | undefined;

async function mayReplace(): Promise<boolean> {
  const content = [make("p", {}, "The open save has changes that you have not downloaded.")];
  return !session.isUnsaved || ask({ title: "Discard your changes?", content, agree: "Discard" });
}

async function bytesOf(file: File): Promise<Bytes> {
  if (file.size > LARGEST_FILE)
    throw new Error(`${file.name} is over 1 GB, which is more than this page opens.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Gives whether the file is now the open save. */
async function open(file: File): Promise<boolean> {
  const { name } = file;
  const bytes = await bytesOf(file);
  if (!(await mayReplace())) return false;
  clearNotice();
  const offer = button("Salvage what is whole", () => session.attempt(() => salvage(name, bytes)), "primary");
  try {
    const { damage } = await session.open(name, bytes);
    opened = file;
    if (damage !== null) showNotice(`${name} is damaged`, damage, offer);
    return true;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { isDamage, isCrash, message } = error.refusal;
    const state = isCrash
      ? "is damaged, or too large for this browser"
      : isDamage
        ? "is damaged"
        : "cannot be opened";
    showNotice(`${name} ${state}`, message, isDamage && offer);
    return false;
  }
}

async function salvage(name: string, bytes: Bytes): Promise<void> {
  const salvaged = await library.call("salvage", bytes);
  if (!(await mayReplace())) return;
  await session.open(name, salvaged.bytes, salvaged.warnings);
  opened = new File([salvaged.bytes], name);
  showNotice(`This is what could be salvaged of ${name}`, warningList(salvaged.warnings));
}

async function compare(file: File): Promise<void> {
  try {
    await session.compare(file.name, await bytesOf(file));
    compared = file;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    showNotice(`${file.name} cannot be compared`, error.message);
  }
}

/** The first save is opened, and a second is compared with it. */
async function takeDropped(files: File[]): Promise<void> {
  const [first, second] = files;
  if (!first) return;
  if (session.isOpen && !second) return compare(first);
  if ((await open(first)) && second) await compare(second);
}

function connectPicker(id: string, openers: string[], take: (file: File) => Promise<unknown>): void {
  const picker = byId<HTMLInputElement>(id);
  for (const opener of openers) byId(opener).onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    // Otherwise, choosing the same file again would do nothing.
    picker.value = "";
    if (file) session.attempt(() => take(file));
  };
}

function afterTyping(id: string, work: () => Promise<void>): void {
  let timer: number | undefined;
  byId(id).oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => session.attempt(work), TYPING_PAUSE_MS);
  };
}

function onShortcut(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || !session.isOpen || document.querySelector("dialog")) return;
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if (event.key === "f") {
    showPanel("search");
    byId<HTMLInputElement>("search").select();
  } else if (event.key === "s") session.attempt(() => session.download());
  else if (event.key === "z" && !isTyping) session.attempt(() => session.undo(1));
  else return;
  event.preventDefault();
}

connectTabs();
connectPicker("open-picker", ["choose", "open"], open);
connectPicker("compare-picker", ["compare"], compare);
afterTyping("search", () => session.search());
afterTyping("differences-filter", () => session.listDifferences());
byId("sample").onclick = () =>
  session.attempt(async () => open(new File([await library.call("sample")], "Sample.sav")));
byId("exchange").onclick = () =>
  session.attempt(() => takeDropped(compared && opened ? [compared, opened] : []));
byId("search").onkeydown = ({ key }) => {
  if (key === "Enter")
    session.attempt(async () => {
      await session.search();
      byId("search-list").querySelector("button")?.click();
    });
};
byId("undo").onclick = () => session.attempt(() => session.undo(1));
byId("download").onclick = () => session.attempt(() => session.download());
window.onkeydown = onShortcut;
window.onbeforeunload = (event) => {
  if (session.isUnsaved) event.preventDefault();
};
window.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("is-dragged-over");
};
window.ondragleave = () => document.body.classList.remove("is-dragged-over");
window.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("is-dragged-over");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!document.querySelector("dialog")) session.attempt(() => takeDropped(files));
};
