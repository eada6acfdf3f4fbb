// What the page is for: open, search, edit, undo, compare and download.

import assert from "node:assert/strict";
import { assertSameBytes, inChromium, onPage } from "./browser.js";
import {
  afterCommands,
  array,
  fixture,
  integer,
  ints,
  members,
  record,
  rows,
  save,
  tag,
  text,
} from "./saves.js";

onPage("the sample shows what it is, with readable dates and colours", async (user, page) => {
  await user.button("Try a sample").click();
  await user.sees("#facts", /Game\s*not recognized.*Engine\s*5\.4.*MoonFarm/);
  await user.sees("#verdict", "unverified");
  await user.sees(user.row("SavedAt"), "2024-01-20 18:30:00");
  await user.finds("hair", "Player.HairColour");
  assert.equal(
    await page.locator(".swatch").evaluate((swatch) => swatch.style.background),
    "rgb(196, 97, 48)",
  );
  const width = async (label) => (await user.row(label).locator(".bar").boundingBox()).width;
  assert.ok((await width("Inventory")) > 10 * (await width("Gold")));
});

onPage("a download has the name, the wrapper and the bytes that `gvas set` gives", async (user) => {
  const file = fixture("player-plz2.sav");
  await user.opens(file, "Zoë 1.sav");
  assertSameBytes((await user.downloads()).bytes, file);
  await user.finds("count", "Inventory[1].Count");
  await user.types("77");
  await user.sees(user.selected, "77");
  const { name, bytes } = await user.downloads();
  assert.deepEqual([name, bytes.toString("latin1", 8, 12)], ["Zoë 1.sav", "PlZ2"]);
  assertSameBytes(bytes, afterCommands(file, ["set", "Inventory[1].Count", "77"]));
});

onPage("each type has its own control", async (user, page) => {
  const file = fixture("every-type-ue5.sav");
  await user.opens(file);
  const edits = [
    ["Bool", "checkbox", "false"],
    ["UInt64", "text", "18446744073709551614"],
    ["Float", "text", "0.25"],
    ["Str", "text", "日本"],
    ["Enum", "text", "EMode::Easy"],
    ["DateTime", "text", "2024-02-29T12:30:15"],
    ["Color", "color", "#102030"],
  ];
  for (const [path, type, value] of edits) {
    await user.finds(path, path);
    await user.presses("Enter");
    const input = page.locator(`.field input`);
    assert.equal(await input.evaluate((input) => input.type), type);
    await (type === "checkbox" ? input.uncheck() : input.fill(value));
    await user.button("Apply").click();
    await user.sees(user.selected.locator(".text"), value.replace("T", " "));
  }
  const commands = edits.map(([path, , value]) => ["set", path, value]);
  assertSameBytes((await user.downloads()).bytes, afterCommands(file, ...commands));
});

onPage("a wrong value is refused beside its field, and changes nothing", async (user, page) => {
  const file = save(integer("Gold", 1));
  await user.opens(file);
  for (const wrong of ["plenty", "2147483648"]) {
    await user.types(wrong);
    await user.sees(user.row("Gold").getByRole("alert"), wrong);
    assert.equal(await page.getByLabel("Gold").getAttribute("aria-invalid"), "true");
    await user.presses("Escape");
  }
  assert.ok(await user.button("Undo").isDisabled());
  assertSameBytes((await user.downloads()).bytes, file);
});

onPage("elements are added and removed, and every change is listed and can be undone", async (user, page) => {
  const scores = (...pairs) =>
    tag("Scores", "Map", ints(0, pairs.length, ...pairs.flat()), text("IntProperty"), text("IntProperty"));
  const file = save(rows(1, 2), scores([7, 70]));
  await user.opens(file);
  await user.presses("ArrowRight", "ArrowDown", "Control+d");
  await user.sees("#path", "Rows[2]");
  await user.presses("Home", "ArrowDown", "Delete", "End", "+");
  await page.getByRole("dialog").getByLabel("Key").fill("7");
  await user.presses("Enter");
  await user.sees("dialog .problem", "already there");
  await page.getByRole("dialog").getByLabel("Key").fill("8");
  await user.presses("Enter");
  await user.sees(user.selected, /^8/);
  assertSameBytes((await user.downloads()).bytes, save(rows(2, 1), scores([7, 70], [8, 70])));

  await page.getByRole("tab", { name: "Changes 3" }).click();
  assert.deepEqual(await page.locator("#changes-list .path").allTextContents(), [
    'Scores["8"]',
    "Rows[0]",
    "Rows[2]",
  ]);
  await user.presses("Control+z");
  assertSameBytes((await user.downloads()).bytes, save(rows(2, 1), scores([7, 70])));
  await user.button("Undo 2").click();
  await user.sees("#changes-total", "Nothing has been changed");
  assertSameBytes((await user.downloads()).bytes, file);
});

onPage("a second save shows what differs, and a difference leads to its value", async (user, page) => {
  const withGold = (gold, ...more) =>
    save(rows(1), record("Purse", "Purse", members(integer("C", gold))), ...more);
  await user.drops(withGold(500), "Before.sav");
  await user.sees("#file-name", "Before.sav");
  await user.drops(withGold(420, integer("Hats", 1)), "After.sav");
  await user.sees("#differences-total", "Beside After.sav: 2 differences");
  await page.getByLabel("Filter the differences").fill("420");
  await user.sees("#differences-total", "1 difference");
  await page.getByRole("button", { name: /Purse\.C.*open 500.*other 420/ }).click();
  await user.sees("#path", "Purse.C");
  await user.waits();
  await user.types("9999");
  assertSameBytes((await user.downloads()).bytes, withGold(9999));
  await user.button("Edit the other save instead").click();
  await user.sees("#differences-total", "Beside Before.sav");
  assert.equal((await user.downloads()).name, "After.sav");
});

onPage(
  "a tree of 300,000 elements has few rows in the page, and its end can be reached",
  async (user, page) => {
    const numbers = Int32Array.from({ length: 300_000 }, (_, position) => position * 2);
    const many = () => save(array("Many", "Int", numbers.length, Buffer.from(numbers.buffer)));
    await user.opens(many());
    await user.presses("ArrowRight", "End");
    await user.sees(user.selected, /\[299999\]\s*599998/);
    const [tree, last] = [await page.getByRole("tree").boundingBox(), await user.selected.boundingBox()];
    assert.ok(Math.abs(last.y + last.height - tree.y - tree.height) < 3);
    await user.types("-1");
    await page
      .getByRole("tree")
      .evaluate((tree) => (tree.scrollTop = (tree.scrollHeight - tree.clientHeight) / 2));
    await user.sees(user.row("[150000]"), "300000");
    assert.ok((await page.getByRole("treeitem").count()) < 100);
    numbers[299_999] = -1;
    assertSameBytes((await user.downloads()).bytes, many());
  },
);

onPage("the keyboard alone does the whole job", async (user, page) => {
  await user.presses("Tab", "Tab", "Enter");
  await user.sees("#file-name", "Sample.sav");
  await user.presses("Control+f");
  await page.keyboard.type("copper");
  await user.sees("#search-total", "1 match");
  await user.presses("Tab", "Enter", "ArrowDown", "Enter");
  await page.keyboard.type("999");
  await user.presses("Enter", "ArrowDown");
  await user.sees("#path", "Inventory[4].Rarity");
  await user.presses("Control+s");
  const started = user.nextDownload();
  await user.presses("Tab", "Enter");
  assert.equal((await started).name, "Sample.sav");
  await user.presses("Control+f", "Shift+Tab", "ArrowRight");
  await user.sees("#changes-list", /Inventory\[4\]\.Count\s*230 → 999/);
});

onPage("leaving asks only while a change is not downloaded", async (user) => {
  await user.opens(save(integer("Gold", 1)));
  assert.equal(await user.isAskedBeforeLeaving(), false);
  await user.types("2");
  assert.equal(await user.isAskedBeforeLeaving(), true);
  await user.chooses(save(integer("Luck", 1)), "Other.sav");
  await user.sees("dialog", "Discard your changes?");
  await user.button("Cancel").click();
  assertSameBytes((await user.downloads()).bytes, save(integer("Gold", 2)));
  await user.button("I have the file").click();
  assert.equal(await user.isAskedBeforeLeaving(), false);
});

onPage("a warning comes with the change, and again before the download", async (user) => {
  await user.opens(save(integer("Gold", 1), integer("SaveChecksum", 7)));
  await user.types("2");
  await user.sees("#notice", "may be a checksum");
  assert.match((await user.downloads()).said, /may be a checksum/);
});

for (const [colorScheme, ground] of [
  ["light", "rgb(244, 245, 247)"],
  ["dark", "rgb(20, 23, 28)"],
]) {
  const check = async (_, page) =>
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), ground);
  onPage(`the page follows a ${colorScheme} system`, check, { colorScheme, ...inChromium });
}

onPage("keys that come faster than the worker each land where they were meant", async (user, page) => {
  await user.opens(save(integer("A", 1), integer("B", 2), rows(1, 2)));
  const keys =
    "Enter 9 8 7 Enter ArrowDown Enter 5 Enter ArrowDown ArrowRight ArrowDown Delete Control+d".split(" ");
  // They are all sent in one go, so the worker has answered none of them before the last.
  await page.evaluate((keys) => {
    for (const key of keys) {
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {
          key: key.replace("Control+", ""),
          ctrlKey: key.includes("+"),
          bubbles: true,
          cancelable: true,
        }),
      );
    }
  }, keys);
  await user.sees("#changes-count", "4");
  assertSameBytes((await user.downloads()).bytes, save(integer("A", 987), integer("B", 5), rows(2, 2)));
});

onPage("a value that is typed but not applied is never lost", async (user, page) => {
  await user.opens(save(integer("A", 1), integer("B", 2)));
  await user.presses("Enter", "7");
  await user.row("B").click();
  await user.sees(user.selected, /^B/);
  await user.presses("Enter", "x", "Control+s");
  await user.sees(user.selected.getByRole("alert"), "an integer from");
  await page.locator(".field input").fill("8");
  assertSameBytes((await user.downloads()).bytes, save(integer("A", 7), integer("B", 8)));
});

onPage(
  "a double click removes one element, and a change still leads to its value",
  async (user, page) => {
    await user.button("Try a sample").click();
    await user.finds("48", "Inventory[2].Count");
    await user.types("77");
    await user.row("[0]").hover();
    await user.button("Remove", user.row("[0]")).dblclick({ delay: 150 });
    await user.waits();
    await page.getByRole("tab", { name: "Changes 2" }).click();
    await user.sees("#changes-list", "IronSword → not there");
    await page.getByRole("button", { name: /48 → 77/ }).click();
    await user.sees("#path", "Inventory[1].Count");
  },
  inChromium,
);

onPage("an enum name that the save does not have is warned of", async (user) => {
  await user.button("Try a sample").click();
  await user.finds("legendary", "Inventory[3].Rarity");
  await user.types("Legendry");
  await user.sees("#notice", "check that the game has this name");
});
