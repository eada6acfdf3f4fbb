// What the user does while the worker is busy.

import assert from "node:assert/strict";
import { assertSameBytes, onPage } from "./browser.js";
import { integer, rows, save } from "./saves.js";

/** Keeps the next call of this name from the worker, so that it stands for one that takes long. It gives what lets it go. */
async function holdBack(page, name) {
  await page.evaluate((name) => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      if (request.name !== name) return send.call(this, request);
      Worker.prototype.postMessage = send;
      window.letGo = () => send.call(this, request);
    };
  }, name);
  return () => page.evaluate(() => window.letGo());
}

onPage("long work shows its progress, and cancelling it loses no change", async (user, page) => {
  await user.opens(save(integer("Gold", 1)));
  await user.types("2");
  await holdBack(page, "compare");
  await user.drops(save(integer("Gold", 3)), "Huge.sav");
  await user.sees("#progress", /Reading the other save\s*\d+ s/);
  await user.button("Cancel").click();
  await user.waits();
  assert.deepEqual(await page.locator("#progress, #notice").allTextContents(), ["", ""]);
  assertSameBytes((await user.downloads()).bytes, save(integer("Gold", 2)));
});

onPage("a cancelled search leaves no old answer", async (user, page) => {
  await user.opens(save(integer("Gold", 1), integer("Luck", 2)));
  await user.finds("gold", "Gold");
  await holdBack(page, "find");
  await page.getByLabel("Search names and values").fill("luck");
  await user.button("Cancel").click();
  await user.sees("#search-total", "not finished");
  assert.equal(await page.locator("#search-list li").count(), 0);
  await user.button("Try again").click();
  await user.sees("#search-list", "Luck");
});

onPage("no change reaches a save that is being opened", async (user, page) => {
  await user.opens(save(integer("Gold", 1), rows(1, 2)));
  await user.types("5");
  await user.presses("Control+z", "ArrowDown", "ArrowRight", "ArrowDown");
  const [next, letGo] = [save(integer("Gold", 7), rows(3, 4)), await holdBack(page, "load")];
  await user.chooses(next, "Next.sav");
  await user.sees("#progress", "Reading the save");
  await page.getByRole("tree").focus();
  for (const key of ["Delete", "Control+y"]) await page.keyboard.press(key);
  await letGo();
  await user.sees("#file-name", "Next.sav");
  await user.waits();
  assertSameBytes((await user.downloads()).bytes, next);
});

onPage("no change slips in while the download is written", async (user, page) => {
  await user.opens(save(integer("Gold", 1)));
  await user.types("5");
  const letGo = await holdBack(page, "encode");
  await user.button("Download").click();
  await user.sees("#progress", "Writing the save");
  await user.button("Undo").click();
  await letGo();
  await user.sees("dialog", "with 1 change");
  await user.sees(user.row("Gold").locator(".text"), "5");
});

onPage("an Add that is cancelled while it works adds nothing", async (user, page) => {
  await user.opens(save(rows(1)));
  await user.presses("+");
  const letGo = await holdBack(page, "edit");
  await user.button("Add", page.getByRole("dialog")).click();
  await user.button("Cancel", page.getByRole("dialog")).click();
  await letGo();
  await page.locator("#redo:enabled").waitFor();
  await user.waits();
  assertSameBytes((await user.downloads()).bytes, save(rows(1)));
});
