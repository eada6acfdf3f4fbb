// Files that are damaged, foreign or hostile.

import assert from "node:assert/strict";
import { assertSameBytes, onPage } from "./browser.js";
import { afterCommands, array, integer, ints, members, record, save, tag, text } from "./saves.js";

onPage("a damaged file is named as such, and can be salvaged", async (user) => {
  await user.chooses(save(integer("Gold", 1), integer("Luck", 2)).subarray(0, -15), "Cut.sav");
  await user.sees("#notice", /Cut\.sav is damaged.*Luck/);
  await user.button("Salvage what is whole").click();
  await user.sees("#notice", "what could be salvaged");
  const { bytes, said } = await user.downloads();
  assert.match(said, /Luck/);
  assertSameBytes(bytes, save(integer("Gold", 1)));
});

onPage("a file that is no save is refused, and the open one stays", async (user) => {
  await user.opens(save(integer("Gold", 1)));
  await user.chooses(Buffer.from("Dear diary, today I found no gold."), "Notes.txt");
  await user.sees("#notice", "Notes.txt cannot be opened");
  assert.equal(await user.button("Salvage what is whole").count(), 0);
  assertSameBytes((await user.downloads()).bytes, save(integer("Gold", 1)));
});

onPage("markup in a save stays text", async (user, page) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  const file = (value) =>
    save(tag(markup, "Str", text(value)), record("S", markup, members(integer("N", 1))));
  await user.opens(file(markup), "<img src=y>.sav");
  assert.equal(await user.row(markup).locator(".text").textContent(), JSON.stringify(markup));
  await user.types(`${markup}!`);
  await page.getByLabel("Search names and values").fill("<img");
  await user.drops(file("<b>"), "<b>.sav");
  for (const list of ["#search-list", "#changes-list", "#differences-list"]) {
    await page.locator(list).filter({ hasText: markup }).waitFor({ state: "attached" });
  }
  assert.equal(await page.locator("img, b").count(), 0);
  assertSameBytes((await user.downloads()).bytes, file(`${markup}!`));
});

onPage("after a panic in the Oodle decoder, the open save and its changes are still there", async (user) => {
  const stream = Buffer.from("8c0a0000079800000000000072", "hex");
  const panics = Buffer.concat([ints(4000, stream.length), Buffer.from("PlM1"), stream]);
  await user.opens(save(integer("Gold", 1), integer("Luck", 2)));
  await user.types("5");
  await user.drops(panics, "Broken.sav");
  await user.sees("#notice", /Broken\.sav.*stopped unexpectedly/);
  await user.finds("luck", "Luck");
  await user.types("6");
  assertSameBytes((await user.downloads()).bytes, save(integer("Gold", 5), integer("Luck", 6)));
  await user.button("I have the file").click();
  await user.chooses(panics, "Broken.sav");
  await user.sees("#notice", "Broken.sav is damaged");
  await user.presses("Control+z", "Control+z");
  assertSameBytes((await user.downloads()).bytes, save(integer("Gold", 1), integer("Luck", 2)));
});

onPage("the deepest save can be searched and edited", async (user) => {
  const deep = (number) => {
    let inner = integer("Bottom", number);
    for (let level = 0; level < 250; level++) inner = record("S", "Deep", members(inner));
    return save(inner);
  };
  await user.opens(deep(1));
  await user.finds("bottom", `${"S.".repeat(250)}Bottom`);
  await user.types("2");
  assertSameBytes((await user.downloads()).bytes, deep(2));
});

onPage("a change that only force can write says so before the download", async (user) => {
  const file = (place) => {
    const list = members(tag("Place", "Str", text(place)));
    const blob = Buffer.concat([text("Actor"), ints(list.length + 4), list, ints(0)]);
    return save(array("B", "Byte", blob.length, blob));
  };
  await user.opens(file("camp"));
  await user.finds("camp", "B.Place");
  await user.types("the far side");
  await user.sees("#notice", "may hold that size");
  const { bytes, said } = await user.downloads();
  assert.match(said, /Download anyway/);
  assertSameBytes(bytes, afterCommands(file("camp"), ["set", "B.Place", "the far side", "--force"]));
});
