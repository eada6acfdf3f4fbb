// What the page says is what the command says.

import assert from "node:assert/strict";
import { onPage } from "./browser.js";
import {
  array,
  fixture,
  gvas,
  inAFolder,
  integer,
  ints,
  members,
  record,
  rows,
  save,
  string,
} from "./saves.js";

const listed = (page, list) => page.locator(`#${list}-list .path`).allTextContents();

onPage("saves that differ only outside their values are not called the same", async (user) => {
  const file = save(integer("A", 1), integer("B", 2));
  const others = {
    "Trailer.sav": Buffer.concat([file, Buffer.from("a game's own body")]),
    "Order.sav": save(integer("B", 2), integer("A", 1)),
    "Header.sav": Buffer.from(file.toString("latin1").replace("UE\0", "EU\0"), "latin1"),
  };
  await user.opens(file);
  await inAFolder({ "Slot.sav": file, ...others }, async (path) => {
    for (const [name, other] of Object.entries(others)) {
      await user.drops(other, name);
      await user.sees("#differences-total", `Beside ${name}: 1 difference.`);
      await user.sees("#differences-outside", gvas("diff", path("Slot.sav"), path(name)).trim());
    }
  });
  await user.drops(file, "Same.sav");
  await user.sees("#differences-total", "Beside Same.sav: 0 differences.");
});

onPage("a filter is counted, and does not outlast its comparison", async (user, page) => {
  await user.opens(save(integer("A", 1), integer("B", 2)));
  await user.drops(save(integer("A", 77), integer("B", 3)), "One.sav");
  await page.getByLabel("Filter the differences").fill("77");
  await user.sees("#differences-total", "1 difference with the filter, and 2 without");
  await user.drops(save(integer("A", 5), integer("B", 6)), "Two.sav");
  await user.sees("#differences-total", "Beside Two.sav: 2 differences");
  assert.deepEqual(await listed(page, "differences"), ["A", "B"]);
});

onPage("long values show the part that differs, in a comparison and in the changes", async (user, page) => {
  const long = (end) => `${"the same ".repeat(100)}${end}`;
  const file = (end, byte) =>
    save(string("Note", long(end)), array("Map", "Byte", 900, Buffer.alloc(900, 0xa7).fill(byte, 880, 881)));
  await user.opens(file("dawn", 1));
  await user.drops(file("dusk", 2), "Other.sav");
  await user.sees(
    "#differences-list",
    /open .*dawn.* · other .*dusk.*open .*byte 880: 01.* · other .*byte 880: 02/,
  );
  await page.getByRole("tree").focus();
  await user.types(long("noon"));
  await page.getByRole("tab", { name: "Changes" }).click();
  await user.sees("#changes-list", /dawn.* → .*noon/);
});

onPage("a comparison with a damaged save, or with another game's, says so", async (user, page) => {
  const file = (gold) =>
    save(record("Purse", "Purse", members(integer("Gold", gold), integer("Gems", 2))), rows(1));
  const damaged = file(1);
  damaged.fill(0xa7, damaged.indexOf("Gems") - 4, damaged.indexOf("Gems") + 12);
  await user.opens(file(1));
  await user.drops(damaged, "Hurt.sav");
  await user.sees("#differences-doubts", "Hurt.sav is damaged");
  await user.drops(fixture("player-ue5.sav"), "Else.sav");
  await user.sees("#differences-doubts", /^Else.sav is of another game.*Test\.Save\.$/);
  await user.drops(file(2), "Fine.sav");
  await user.sees("#differences-total", "Beside Fine.sav");
  assert.equal(await page.locator("#differences-doubts").textContent(), "");
  await user.drops(file(1).subarray(0, -30), "Cut.sav");
  await user.sees("#notice", "Cut.sav is damaged, and cannot be compared");
});

onPage("a byte array that nothing has opened counts as not understood", async (user) => {
  await user.opens(save(array("Image", "Byte", 9000, Buffer.alloc(9000, 0xa7))));
  await user.sees(
    "#facts",
    /Not understood\s*98% of it, kept as it is: 9.0 kB in byte arrays that nothing opened/,
  );
});

onPage(
  "a search finds each name and value as the tree shows it",
  async (user, page) => {
    await user.opens(fixture("every-type-ue5.sav"));
    const shown = await page
      .getByRole("treeitem")
      .evaluateAll((all) =>
        all.map((row) => [".label", ".text:not(.plain)"].map((part) => row.querySelector(part)?.textContent)),
      );
    // What is shown as JSON is found by its parts.
    const values = shown.filter(([, value]) => value && !/^([{[]|null$)/.test(value));
    assert.ok(values.length > 15);
    for (const [label, value] of values) {
      await page.getByLabel("Search names and values").fill(value);
      await user.presses("Enter");
      assert.ok((await listed(page, "search")).includes(label), `${value} does not find ${label}`);
    }
  },
  { viewport: { width: 1280, height: 1400 } },
);

onPage("a search finds a duration, a colour and a time of day", async (user) => {
  await user.button("Try a sample").click();
  await user.finds("1d 18h", "PlayTime");
  await user.finds("#C46130", "Player.HairColour");
  await user.finds("01-20 18:30", "SavedAt");
});

onPage("a pasted path and exact matches come first, and every match can be reached", async (user, page) => {
  const numbers = Array.from({ length: 700 }, (_, position) => 7000 + position);
  const suffix = "_12_0A1B2C3D4E5F60718293A4B5C6D7E8F9";
  await user.opens(
    save(
      array("Many", "Int", 700, ints(...numbers)),
      integer("GoldSpent", 3),
      integer(`Gold${suffix}`, 7),
      rows(4, 5),
    ),
  );
  const search = async (text) => {
    await page.getByLabel("Search names and values").fill(text);
    await user.presses("Enter");
    return listed(page, "search");
  };
  assert.deepEqual(await search("gold"), ["Gold", "GoldSpent"]);
  assert.deepEqual(await search("Rows[1].N"), ["Rows[1].N"]);
  assert.deepEqual(await search("Rows[N=4].N"), ["Rows[0].N"]);
  const all = await search("7");
  await user.sees("#search-total", "701 matches");
  for (const range of ["301 to 600", "601 to 701"]) {
    await user.button("Next").click();
    await user.sees("#search-pages", range);
    all.push(...(await listed(page, "search")));
  }
  assert.deepEqual(all, ["Gold", ...numbers.map((_, position) => `Many[${position}]`)]);
  assert.ok(await user.button("Next").isDisabled());
});

onPage("the bytes of a value stand beside its fields, as the command explains them", async (user, page) => {
  const file = save(integer("Gold", 0x0102), rows(5));
  await user.opens(file);
  await page.getByRole("tab", { name: "Bytes" }).click();
  await user.sees("#bytes-list li:last-child", /Int 258.*4 bytes.*02 01 00 00/);
  await page.getByRole("tree").focus();
  await user.types("7");
  await user.sees("#bytes-list li:last-child", /Int 7.*07 00 00 00/);

  await user.presses("ArrowDown");
  await user.sees("#bytes-total", "Rows");
  const lines = await inAFolder({ "a.sav": file }, (path) =>
    gvas("explain", path("a.sav"), "Rows", "--json").trim().split("\n"),
  );
  const items = await page.locator("#bytes-list li").allTextContents();
  assert.equal(items.length, lines.length);
  lines
    .map((line) => JSON.parse(line))
    .forEach(({ what, offset, length }, position) => {
      assert.ok(
        items[position].includes(`${what}${offset.toString(16).padStart(6, "0")} · ${length} byte`),
        items[position],
      );
    });
});

onPage("the start screen says where saves are, and which games have a pack", async (user) => {
  await user.sees("#start", /Windows.*SaveGames.*Steam Deck.*compatdata.*Game Pass.*wgs/s);
  await user.sees("#packs", /Abiotic Factor.*Palworld.*Satisfactory/);
});
