// No change is lost, and none is made unasked.

import assert from "node:assert/strict";
import { assertSameBytes, inChromium, onPage } from "./browser.js";
import {
  afterCommands,
  array,
  enumerator,
  integer,
  ints,
  members,
  record,
  records,
  rows,
  save,
  string,
  text,
} from "./saves.js";

const floats = (...numbers) => Buffer.from(Float32Array.from(numbers).buffer);

async function assertDownloads(user, expected) {
  assertSameBytes((await user.downloads()).bytes, expected);
}

onPage("what was undone can be redone, until another change is made", async (user) => {
  await user.opens(save(integer("Gold", 1), rows(1, 2)));
  await user.types("2");
  await user.presses("ArrowDown", "ArrowRight", "ArrowDown", "Delete", "Control+z", "Control+z");
  assert.equal(await user.isAskedBeforeLeaving(), false);
  await user.button("Redo").click();
  await user.waits();
  await assertDownloads(user, save(integer("Gold", 2), rows(1, 2)));
  await user.presses("Control+Shift+z");
  await assertDownloads(user, save(integer("Gold", 2), rows(2)));
  await user.presses("Control+z", "Home");
  await user.types("3");
  assert.ok(await user.button("Redo").isDisabled());
});

onPage(
  "a double click on Undo 3 undoes three",
  async (user, page) => {
    await user.opens(save(integer("Gold", 0)));
    for (let gold = 1; gold <= 7; gold++) await user.types(String(gold));
    await page.getByRole("tab", { name: "Changes 7" }).click();
    await user.button("Undo 3").dblclick({ delay: 200 });
    await user.waits();
    await assertDownloads(user, save(integer("Gold", 4)));
  },
  inChromium,
);

onPage("Enter in the search keeps the focus there, and no letter changes a save", async (user, page) => {
  const file = save(array("Names", "Str", 2, Buffer.concat([text("wood"), text("woods")])));
  await user.opens(file);
  await user.presses("Control+f", ..."woo", "Enter");
  await user.sees("#path", "Names[0]");
  await user.presses("Enter");
  await user.sees("#path", "Names[1]");
  await user.presses("d");
  assert.equal(await page.getByLabel("Search names and values").inputValue(), "wood");
  await page.getByRole("tree").focus();
  await user.presses(..."abcdefghijklmnopqrstuvwxyzD");
  await assertDownloads(user, file);
});

onPage("a download that the browser refuses does not count as saved", async (user, page) => {
  await user.opens(save(integer("Gold", 1)));
  await user.types("2");
  // To the page, a refusal looks just so: nothing happens.
  await page.evaluate(() => (HTMLAnchorElement.prototype.click = () => undefined));
  await user.button("Download").click();
  await user.answers({}, "Download");
  await user.sees("#notice", "was asked to save Slot.sav");
  await user.button("Dismiss").click();
  assert.equal(await user.isAskedBeforeLeaving(), true);
});

onPage("a date keeps its hour and its last digits", async (user, page) => {
  const TICKS_IN_A_DAY = 864_000_000_000n;
  const at = (ticks) => save(record("At", "DateTime", Buffer.from(BigInt64Array.of(ticks).buffer)));
  await user.opens(at(638_413_722_001_234_567n));
  await user.presses("Enter");
  const input = page.locator(".field input");
  assert.deepEqual(await input.evaluate(({ type, value }) => [type, value]), [
    "text",
    "2024-01-20T18:30:00.1234567",
  ]);
  await input.fill("2024-01-21T18:30:00.1234567");
  await user.presses("Enter");
  await assertDownloads(user, at(638_413_722_001_234_567n + TICKS_IN_A_DAY));
});

onPage("a colour keeps each channel that is not changed, also outside 0 to 1", async (user, page) => {
  const file = (green, blue) =>
    save(
      record("Glow", "LinearColor", floats(2.5, green, -0.25, 1)),
      record("Hair", "LinearColor", floats(0.55, 0.12, blue, 0.5)),
    );
  await user.opens(file(0.5, 0.03));
  await user.sees(user.row("Glow"), '"r":2.5');
  await user.presses("Enter");
  const input = page.locator(".field input");
  await input.fill((await input.inputValue()).replace('"g":0.5', '"g":0.75'));
  await user.presses("Enter", "ArrowDown", "Enter");
  await input.fill("#c461ff");
  await user.button("Apply").click();
  await user.waits();
  await assertDownloads(user, file(0.75, 1));
});

onPage("a text keeps the end of each line", async (user, page) => {
  const note = (words) => save(string("Note", words));
  await user.opens(note("one\r\ntwo\nthree\rfour\r\nfive"));
  for (const [typed, expected] of [
    ["One\ntwo\nthree\nfour\nfive!", "One\r\ntwo\nthree\rfour\r\nfive!"],
    ["zero\nOne\ntwo\nthree\nfour\nFive", "zero\r\nOne\r\ntwo\nthree\rfour\r\nFive"],
    ["zero\nthree\nfour\nFive", "zero\r\nthree\rfour\r\nFive"],
  ]) {
    await page.getByRole("tree").focus();
    await user.presses("Enter");
    await page.locator(".field textarea").fill(typed);
    await user.presses("Enter");
    await assertDownloads(user, note(expected));
  }
});

onPage("Add offers an enum's names, warns of another, and keeps what was typed", async (user, page) => {
  const file = save(
    array("Modes", "Enum", 1, text("EMode::Easy")),
    records("Rows", "Row", [members(enumerator("Mode", "EMode::Hard"))]),
  );
  await user.opens(file);
  await user.presses("+");
  assert.deepEqual(await user.suggestions("Value"), ["EMode::Easy", "EMode::Hard"]);
  await page.getByLabel("Value", { exact: true }).fill("Hrad");
  await user.presses("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await user.presses("+");
  assert.equal(await page.getByLabel("Value", { exact: true }).inputValue(), "Hrad");
  await user.answers({}, "Add");
  await user.sees("#notice", 'nothing else in this save is "EMode::Hrad"');

  await user.presses("End", "+");
  await user.answers({ Value: '{"Mode": "Mad"}' }, "Add");
  await user.sees("#notice", 'nothing else in this save is "EMode::Mad"');
  await assertDownloads(
    user,
    afterCommands(file, ["set", "Modes[+]", "Hrad"], ["set", "Rows[+]", '{"Mode": "Mad"}']),
  );
});

onPage("the other save is compared with the edits, and each save keeps its own", async (user, page) => {
  await user.opens(save(integer("Gold", 1)), "One.sav");
  await user.types("50");
  await user.drops(save(integer("Gold", 2)), "Two.sav");
  await user.button("Edit the other save instead").click();
  await user.sees("#differences-total", "Beside One.sav with your 1 change");
  await user.sees("#differences-list", /open 2 · other 50/);
  assert.equal(await user.isAskedBeforeLeaving(), true);
  await user.drops(save(integer("Gold", 3)), "Three.sav");
  await user.sees("dialog", "One.sav has changes");
  await user.button("Cancel").click();

  await user.button("Edit the other save instead").click();
  await user.sees("#file-name", "One.sav");
  await user.sees(page.getByRole("tab", { name: "Changes" }), "1");
  await assertDownloads(user, save(integer("Gold", 50)));
});

onPage("a click that closes an open field also does what it was for", async (user, page) => {
  await user.opens(save(integer("A", 1), integer("B", 2), rows(1, 2)));
  // A person's click takes long enough for the field to be applied before it ends.
  const slowly = { delay: 200 };
  await user.presses("Enter", "7");
  await user.row("B").hover();
  await user.button("Edit", user.row("B")).click(slowly);
  await user.row("B").locator(".field input").fill("8");
  await user.row("Rows").locator(".arrow").click(slowly);
  await user.row("[1]").waitFor();

  await user.row("A").locator(".label").click();
  await user.presses("Enter");
  await page.locator(".field input").fill("9");
  await user.row("[0]").hover();
  await user.button("Remove", user.row("[0]")).click(slowly);
  await user.sees("#changes-count", "4");
  await assertDownloads(user, save(integer("A", 9), integer("B", 8), rows(2)));
});

onPage("a property that the game has omitted is added as the command adds it", async (user, page) => {
  const file = save(
    records("Rows", "Row", [members(integer("N", 1)), members(enumerator("Mode", "EMode::Hard"))]),
  );
  await user.opens(file);
  await user.presses("ArrowRight", "ArrowDown", "+");
  assert.deepEqual(await user.suggestions("Name"), ["Mode"]);
  await user.answers({ Name: "N", Type: "Int", Value: "5" }, "Add");
  await user.sees("dialog .problem", "already there");
  await user.answers({ Name: "Mode", Value: "Hard" }, "Add");
  await user.sees("#path", "Rows[0].Mode");

  await user.button("Add a property").click();
  await user.answers({ Name: "Luck", Value: "7" }, "Add");
  assert.equal(await page.locator("dialog input:invalid").count(), 1);
  await user.answers({ Type: "Int" }, "Add");
  await assertDownloads(
    user,
    afterCommands(file, ["set", "Rows[0].Mode", "Hard"], ["set", "Luck", "7", "--type", "Int"]),
  );
});

/** A `.usmap` of version 0, in which the class `Save` has the integer `Luck` and the enum `Mode`. */
function mappings() {
  const [INT, BYTE, ENUM, NO_PARENT] = [2, 0, 26, -1];
  const names = ["Save", "Luck", "Mode", "EMode", "Easy", "Hard"].map((name) =>
    Buffer.from(`${String.fromCharCode(name.length)}${name}`),
  );
  const enums = [ints(1, 3), Buffer.of(2), ints(4, 5)];
  const member = (position, name, ...type) => [Buffer.of(position, 0, 1), ints(name), ...type];
  const structs = [
    ints(1, 0, NO_PARENT),
    Buffer.of(2, 0, 2, 0),
    ...member(0, 1, Buffer.of(INT)),
    ...member(1, 2, Buffer.of(ENUM, BYTE), ints(3)),
  ];
  const body = Buffer.concat([ints(names.length), ...names, ...enums, ...structs]);
  return Buffer.concat([Buffer.of(0xc4, 0x30, 0, 0), ints(body.length, body.length), body]);
}

onPage(
  "mappings give the omitted properties and an enum's names, and the changes stay",
  async (user, page) => {
    await user.opens(save(integer("Gold", 1)));
    await user.types("2");
    await user.chooses(Buffer.from("no mappings"), "Wrong.usmap", "Load mappings");
    await user.sees("#notice", "Wrong.usmap cannot be used as mappings");
    await user.drops(mappings(), "Game.usmap");
    await user.sees("#facts", "Game.usmap");

    await user.button("Add a property").click();
    assert.deepEqual(await user.suggestions("Name"), ["Luck", "Mode"]);
    await page.getByLabel("Name", { exact: true }).fill("Mode");
    assert.deepEqual(await user.suggestions("Value"), ["EMode::Easy", "EMode::Hard"]);
    await user.answers({ Value: "Hard" }, "Add");
    await user.sees("#changes-count", "2");
    assert.equal(await page.locator("#notice").textContent(), "");
    await assertDownloads(user, save(integer("Gold", 2), enumerator("Mode", "EMode::Hard")));
  },
);

onPage("Undo 2 takes back the change beside it, also with a value typed in a field", async (user, page) => {
  await user.opens(save(integer("Gold", 0)));
  for (const gold of "123") await user.types(gold);
  await user.presses("Enter", "9");
  await page.getByRole("tab", { name: "Changes 3" }).click();
  await user.button("Undo 2").click();
  await user.sees("#changes-count", "1");
  await assertDownloads(user, save(integer("Gold", 1)));
});
