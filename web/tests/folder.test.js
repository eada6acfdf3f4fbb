// A folder, and the jobs on a Palworld world.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assertSameBytes, onPage } from "./browser.js";
import { afterCommands, gvas, inAFolder, integer, real, save, withRealSaves } from "./saves.js";

const HOST = "00000000000000000000000000000001";
const NEW = "ABCDEF12000000000000000000000000";

/** The files of a ZIP archive that only stores them. */
function unzip(archive) {
  const files = new Map();
  for (let at = 0; archive.readUInt32LE(at) === 0x04034b50;) {
    const nameEnd = at + 30 + archive.readUInt16LE(at + 26);
    const start = nameEnd + archive.readUInt16LE(at + 28);
    const end = start + archive.readUInt32LE(at + 18);
    files.set(archive.toString("utf8", at + 30, nameEnd), archive.subarray(start, end));
    at = end;
  }
  return files;
}

/** The download must be the folder `W` as the command has left it, without the game's backups. */
async function assertIsTheFolder(user, path) {
  const { name, bytes } = await user.downloads();
  const names = readdirSync(path("W"), { recursive: true }).filter(
    (name) => name.endsWith(".sav") && !name.startsWith("backup"),
  );
  const files = unzip(bytes);
  assert.deepEqual([name, ...files.keys()], ["W.zip", ...names.sort().map((name) => `W/${name}`)]);
  for (const name of names) assertSameBytes(files.get(`W/${name}`), readFileSync(join(path("W"), name)));
}

function worlds() {
  return {
    "W/Level.sav": real("palworld/early/Level.sav"),
    "W/LevelMeta.sav": real("palworld/early/LevelMeta.sav"),
    [`W/Players/${HOST}.sav`]: real(`palworld/early/${HOST}.sav`),
    "W/backup/world/Level.sav": Buffer.from("the game's own"),
    "S/Level.sav": real("palworld/palworld_zlib_twice.sav"),
    [`S/Players/${HOST}.sav`]: real("palworld/palworld_zlib.sav"),
  };
}

function inTheTable(page, title, text) {
  return page.getByRole("region", { name: title }).getByRole("row").filter({ hasText: text });
}

onPage("a folder lists its files, and each opens", async (user, page) => {
  const files = {
    "Saves/a.txt": "notes",
    "Saves/Slots/<b>.sav": save(integer("Gold", 1)),
    "Saves/z.sav": save(integer("Luck", 2)),
  };
  await inAFolder(files, async (path) => {
    await user.dropsTheFolder(path("Saves"));
    await user.sees("#folder", /Slots\/<b>\.sav.*z\.sav.*a\.txt/);
    await user.button("Open", inTheTable(page, "Files", "z.sav")).click();
    await user.sees(user.selected, "Luck");
    await user.types("3");
    await user.button("Folder").click();
    await user.button("Back to the save").click();
    assertSameBytes((await user.downloads()).bytes, save(integer("Luck", 3)));
  });
});

onPage(
  "each job on a world gives the files that the command gives",
  (user, page) =>
    inAFolder(worlds(), async (path) => {
      const job = (name, ...words) => gvas("palworld", name, ...words, "--no-backup");
      const click = (label, title, text) => user.button(label, inTheTable(page, title, text)).click();
      const closed = () => page.locator("dialog").waitFor({ state: "detached" });
      await user.dropsTheFolder(path("W"));
      await user.sees(inTheTable(page, "Players", "Deathsnacks"), HOST);

      await click("Move", "Players", "Deathsnacks");
      await user.answers({ "New id": "76561190000000001" }, "Move");
      await closed();
      await user.sees("#folder .warnings", "it is a guess that this account");
      job("move", path("W"), HOST, "76561190000000001");

      await user.picksTheSource(path("S"));
      await user.answers({ "New id": NEW }, "Copy");
      await closed();
      job("copy", path("S"), HOST, path("W"), "--as", NEW);

      await click("Give", "Players", "localcc");
      await user.answers({ Item: "Wodo", Count: "5" }, "Give");
      await user.sees("dialog .problem", 'the nearest that it has are "Wood"');
      await user.answers({ Item: "Wood" }, "Give");
      await closed();
      job("give", path("W"), NEW, "Wood", "5");

      await click("Clone a pal", "Players", "localcc");
      const pal = await page.getByRole("dialog").getByRole("combobox").first().inputValue();
      await user.answers({}, "Clone");
      await closed();
      await user.sees("#folder .account li:first-child", job("clone", path("W"), pal).split("\n")[0]);
      await assertIsTheFolder(user, path);

      await click("Delete", "Bases", "B3F7A36D");
      await user.answers({}, "Delete");
      await closed();
      job("delete", path("W"), "--base", "B3F7A36D");

      await click("Delete", "Players", "localcc");
      await user.answers({}, "Delete");
      await user.sees("dialog .problem", "the last member of a guild");
      await page.getByLabel("Do it anyway").check();
      await user.answers({}, "Delete");
      await closed();
      job("delete", path("W"), NEW, "--force");
      await assertIsTheFolder(user, path);
      assert.equal(await user.isAskedBeforeLeaving(), true);

      await click("Delete", "Guilds", "03836AFE");
      await user.answers({}, "Delete");
      await closed();
      assert.equal(await inTheTable(page, "Players", "Deathsnacks").count(), 0);
      await user.button("Undo").click();
      await assertIsTheFolder(user, path);
      await user.button("Redo").click();
      job("delete", path("W"), "--guild", "03836AFE");
      await assertIsTheFolder(user, path);
    }),
  withRealSaves,
);

onPage(
  "a world's problems are listed and mended, and those who are away are deleted",
  async (user, page) => {
    const guild = "worldSaveData.GroupSaveDataMap[key=03836AFE4BA76A9DE7D77D891B70B1A2].value.RawData";
    const level = afterCommands(
      real("palworld/early/Level.sav"),
      ["set", `${guild}.base_ids[+]`, NEW],
      ["set", `${guild}.players[0].last_online`, "0"],
      ["set", "worldSaveData.GameTimeSaveData.RealDateTimeTicks", String(40 * 864e9)],
    );
    await inAFolder({ ...worlds(), "W/Level.sav": level }, async (path) => {
      await user.dropsTheFolder(path("W"));
      await user.sees(inTheTable(page, "Problems", "missing_base"), "yes");
      await user.button("Fix").click();
      await user.answers({}, "Fix");
      await user.sees("#folder .account", "mended missing_base");
      gvas("palworld", "check", path("W"), "--fix", "--no-backup");
      await assertIsTheFolder(user, path);

      await user.button("Delete the players who are away").click();
      await user.answers({ "Days away": "41" }, "Delete");
      await user.sees("#notice", "Nothing has changed");
      await user.button("Delete the players who are away").click();
      await user.answers({}, "Delete");
      await user.sees("#folder .account", "after 40 d 0 h away");
      gvas("palworld", "delete", path("W"), "--offline-for", "30d", "--no-backup");
      await assertIsTheFolder(user, path);
    });
  },
  withRealSaves,
);

onPage("a world in which a job was interrupted is refused", (user) =>
  inAFolder({ "W/Level.sav": save(), "W/gvas-unfinished-2": "" }, async (path) => {
    await user.dropsTheFolder(path("W"));
    await user.sees("#notice", "a job was interrupted here");
  }),
);
