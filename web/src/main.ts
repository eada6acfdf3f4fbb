/** Starts the page, and connects its buttons, its keys and what is dropped on it. */

import { byId, fill } from "./dom";
import { treeOfChosen, treeOfDropped } from "./folder/dropped";
import { FolderScreen } from "./folder/screen";
import { Intake } from "./intake";
import { attempt } from "./notice";
import { showPanel } from "./panels/tabs";
import { Progress } from "./progress";
import { Saves } from "./saves";
import { isShown, showScreen } from "./screens";
import { Session } from "./session";

const progress = new Progress();
const saves = new Saves(progress);
const session = new Session(saves);
const intake = new Intake(saves, session);
const folder = new FolderScreen(progress, {
  openSave: (file) => intake.open(file),
  hasEdits: () => Boolean(saves.open?.history.steps.length),
});

function connectPicker(
  id: string,
  openers: string[],
  take: (files: [File, ...File[]]) => Promise<unknown>,
): void {
  const picker = byId<HTMLInputElement>(id);
  for (const opener of openers) byId(opener).onclick = () => picker.click();
  picker.onchange = () => {
    const [first, ...others] = picker.files ?? [];
    // Otherwise, choosing the same file again would do nothing.
    picker.value = "";
    if (first) attempt(() => take([first, ...others]));
  };
}

function connectButtons(actions: Record<string, () => unknown>): void {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = () => attempt(async () => await action());
  }
}

function onShortcut(event: KeyboardEvent): void {
  if (
    !(event.ctrlKey || event.metaKey) ||
    event.altKey ||
    isShown("start") ||
    document.querySelector("dialog")
  )
    return;
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  const direction = key === "y" || event.shiftKey ? "redo" : "undo";
  if (key === "f") {
    showPanel("search");
    byId<HTMLInputElement>(isShown("save") ? "search" : "folder-filter").select();
  } else if (key === "s") attempt(() => (isShown("save") ? session : folder).download());
  else if (!["y", "z"].includes(key) || isTyping) return;
  else if (isShown("folder")) folder.step(direction);
  else attempt(() => (direction === "undo" ? session.undo() : session.redo()));
  event.preventDefault();
}

function onDrop(event: DragEvent): void {
  event.preventDefault();
  document.body.classList.remove("is-dragged-over");
  if (!event.dataTransfer || document.querySelector("dialog")) return;
  const files = [...event.dataTransfer.files];
  const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const hasAFolder = entries.some((entry) => entry.isDirectory);
  attempt(async () =>
    hasAFolder
      ? folder.open(await progress.of(treeOfDropped(entries), "Listing the folder"))
      : intake.takeDropped(files),
  );
}

connectPicker("open-picker", ["choose", "open", "open-a-file"], ([file]) => intake.open(file));
connectPicker("compare-picker", ["compare"], ([file]) => intake.compare(file));
connectPicker("mappings-picker", ["load-mappings"], ([file]) => intake.useMappings(file));
connectPicker("folder-picker", ["choose-a-folder", "open-a-folder"], async (files) =>
  folder.open(treeOfChosen(files)),
);
connectPicker("source-picker", [], async (files) => folder.copyFrom(treeOfChosen(files)));
connectButtons({
  sample: async () => intake.open(new File([await saves.library.call("sample")], "Sample.sav")),
  undo: () => session.undo(),
  redo: () => session.redo(),
  download: () => session.download(),
  "add-a-property": () => session.addToTheRoot(),
  "to-the-folder": () => folder.show(),
  "to-the-save": () => showScreen("save", saves.open?.name ?? ""),
  "undo-a-job": () => folder.step("undo"),
  "redo-a-job": () => folder.step("redo"),
  "download-the-world": () => folder.download(),
});
// A double click would exchange the saves and then exchange them back.
byId("exchange").onclick = ({ detail }) => detail < 2 && attempt(() => session.exchange());
window.onkeydown = onShortcut;
window.onbeforeunload = (event) => {
  if (session.isUnsaved || folder.isUnsaved) event.preventDefault();
};
window.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("is-dragged-over");
};
window.ondragleave = () => document.body.classList.remove("is-dragged-over");
window.ondrop = onDrop;
attempt(async () => fill(byId("packs"), (await saves.library.call("packs")).sort().join(", ")));
