/** The way from the open save back to a file. */

import { ask, warningList } from "./dialogs";
import { counted, make, sizeText } from "./dom";
import { type Library, Refused } from "./library";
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

/** Shows every warning, and then hands the file to the browser. It gives whether the user agreed. */
export async function download(
  library: Library,
  name: string,
  changes: number,
  warnings: string[],
): Promise<boolean> {
  const { file, isForced } = await encode(library);
  const contents = `${sizeText(file.bytes.length)} with ${counted(changes, "change")}`;
  const isAgreed = await ask({
    title: `Download ${name}`,
    content: [
      make("p", {}, `${contents}. It has been read back, but only the game can tell whether it loads.`),
      isForced && make("p", { className: "problem" }, "The evidence speaks against this change."),
      warningList([...warnings, ...file.warnings]),
      make("p", { className: "note" }, ADVICE),
    ],
    agree: isForced ? "Download anyway" : "Download",
  });
  if (!isAgreed) return false;
  const href = URL.createObjectURL(new Blob([file.bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
