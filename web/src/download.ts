/** The way from the open save back to a file. */

import { ask, warningList } from "./dialogs";
import { button, counted, make, sizeText } from "./dom";
import type { History } from "./history";
import { type Library, Refused } from "./library";
import { clearNotice, showNotice } from "./notice";
import type { OpenSave } from "./saves";
import type { Written } from "./types";

const ADVICE = "Close the game, and keep a copy of the original before you replace it.";

async function encode(library: Library): Promise<{ file: Written; isForced: boolean }> {
  try {
    return { file: await library.call("encode", false), isForced: false };
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.canBeForced)) throw error;
    return { file: await library.call("encode", true), isForced: true };
  }
}

/**
 * Hands a file to the browser. A page is never told whether that has saved it, so changes count as saved only once the
 * user says so.
 */
export function handOver<Step>(file: File, history: History<Step>): void {
  const { name } = file;
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (!history.isUnsaved) return;
  const noteAsSaved = history.receipt();
  const confirm = (): void => {
    noteAsSaved();
    clearNotice();
  };
  const detail =
    "Look for it among your downloads. Until you say that it is there, leaving this page asks first.";
  showNotice(`The browser was asked to save ${name}`, detail, button("I have the file", confirm, "primary"));
}

/** Shows every warning about a save, and then hands it over if the user agrees. */
export async function download(library: Library, { name, history, salvage }: OpenSave): Promise<void> {
  const { file, isForced } = await encode(library);
  const { damage, notices } = await library.call("summary", "open");
  const ofTheFile = [...salvage, ...(damage === null ? [] : [`This save is damaged: ${damage}`]), ...notices];
  const contents = `${sizeText(file.bytes.length)} with ${counted(history.steps.length, "change")}`;
  const isAgreed = await ask({
    title: `Download ${name}`,
    content: [
      make("p", {}, `${contents}. It has been read back, but only the game can tell whether it loads.`),
      isForced && make("p", { className: "problem" }, "The evidence speaks against this change."),
      warningList([...ofTheFile, ...history.steps.flatMap((step) => step.warnings), ...file.warnings]),
      make("p", { className: "note" }, ADVICE),
    ],
    agree: isForced ? "Download anyway" : "Download",
  });
  if (isAgreed) handOver(new File([file.bytes], name, { type: "application/octet-stream" }), history);
}
