/** The page shows one screen at a time. */

import { byId, fill } from "./dom";

/** Before anything is open; a save; a folder. */
export type Screen = "start" | "save" | "folder";

/** Brings a screen to the front, under the name of what is open in it. */
export function showScreen(screen: Screen, name: string): void {
  document.body.dataset.screen = screen;
  document.title = `${name} · gvas`;
  fill(byId("file-name"), name);
}

/** Whether a screen is the one in front. */
export function isShown(screen: Screen): boolean {
  return document.body.dataset.screen === screen;
}
