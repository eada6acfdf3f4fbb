// The page in half a screen, and on a phone.

import assert from "node:assert/strict";
import { assertSameBytes, onPage } from "./browser.js";
import { integer, rows, save } from "./saves.js";

async function assertFits(page, ...selectors) {
  const { width, height } = page.viewportSize();
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(
      box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      `${selector} is at ${JSON.stringify(box)}`,
    );
  }
}

for (const viewport of [
  { width: 960, height: 700 },
  { width: 375, height: 812 },
]) {
  onPage(
    `at ${viewport.width} px, the tree and the search are in sight together, and a pointer does the job`,
    async (user, page) => {
      await assertFits(page);
      await user.opens(save(integer("Gold", 1), rows(1, 2)));
      await assertFits(page, "#tree", "#search", "#download");
      await user.finds("Rows[1]", "Rows[1]");
      await page.locator("button:visible", { hasText: "Duplicate" }).last().click();
      await user.sees("#path", "Rows[2]");
      await user.row("Gold").locator(".label").click();
      await page.locator("button:visible", { hasText: /^Edit$/ }).click();
      await page.locator(".field input").fill("5");
      await assertFits(page, ".field");
      assert.ok((await page.locator(".field input").boundingBox()).width > 120);
      await user.button("Apply").click();
      assertSameBytes((await user.downloads()).bytes, save(integer("Gold", 5), rows(1, 2, 2)));
    },
    { viewport },
  );
}
