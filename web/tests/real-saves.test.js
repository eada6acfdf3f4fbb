// The real saves that GVAS_CORPUS names.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { assertSameBytes, onPage } from "./browser.js";
import { afterCommands, real, withRealSaves as options } from "./saves.js";

async function editAsTheCommandDoes(user, file, text, path) {
  await user.opens(file);
  await user.sees("#facts", /Palworld.*plm/);
  await user.finds(text, path);
  await user.types("33");
  const { bytes, said } = await user.downloads();
  assert.match(said, /written as PlZ/);
  assertSameBytes(bytes, afterCommands(file, ["set", path, "33"]));
}

onPage(
  "a pal's level is changed in a PlM world",
  (user) => {
    const path = "worldSaveData.CharacterSaveParameterMap[5].value.RawData.SaveParameter.Level";
    return editAsTheCommandDoes(user, real("palworld/current/v1_stats/Level.sav"), "level", path);
  },
  options,
);

onPage(
  "a value is changed in the save of 73 MB",
  (user) => {
    const file = real("palworld/current/v1_stats/Players/00000000000000000000000000000001_dps.sav");
    return editAsTheCommandDoes(user, file, "Talent_HP", "SaveParameterArray[2].SaveParameter.Talent_HP");
  },
  options,
);

onPage(
  "a Satisfactory save is edited as the command does, and its blueprints open",
  async (user) => {
    const sample = (name) => real(`../more-samples/satisfactory/${name}`);
    const file = sample("Release-53.sav");
    await user.opens(file);
    await user.sees("#facts", /Satisfactory/);
    await user.finds("seconds_played", "seconds_played");
    await user.types("33");
    assertSameBytes((await user.downloads()).bytes, afterCommands(file, ["set", "seconds_played", "33"]));
    await user.button("I have the file").click();
    for (const name of ["Release-58.sbp", "Release-58.sbpcfg"]) {
      await user.opens(sample(`blueprints/${name}`), name);
      assertSameBytes((await user.downloads()).bytes, sample(`blueprints/${name}`));
    }
  },
  options,
);

onPage(
  "the saves of ARK, Dragonwilds, Rama and Icarus show their manifest's value, and come back as they were",
  async (user, page) => {
    const lines = real("../more-samples/MANIFEST.tsv").toString().trim().split("\n").slice(1);
    const rows = lines.map((line) => line.split("\t")).filter(([path]) => !path.startsWith("satisfactory/"));
    assert.ok(rows.length > 0);
    for (const [path, , name, value] of rows) {
      const file = real(`../more-samples/${path}`);
      await user.opens(file, basename(path));
      await page.getByRole("tab", { name: "Search" }).click();
      await page.getByLabel("Search names and values").fill(name);
      await user.sees("#search-list", new RegExp(`${name}.*${value}`));
      assert.ok((await user.downloads()).bytes.equals(file), path);
    }
  },
  options,
);

onPage(
  "every save opens, and comes back as it was",
  async (user) => {
    const paths = real("MANIFEST.tsv")
      .toString()
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split("\t")[0]);
    assert.ok(paths.length > 0);
    for (const [number, path] of paths.entries()) {
      await user.opens(real(path), `Save ${number}.sav`);
      assert.ok((await user.downloads()).bytes.equals(real(path)), path);
    }
  },
  options,
);

onPage(
  "a removal that a game's layout cannot hold is refused, and changes nothing",
  async (user, page) => {
    const file = real("../samples/remnant-2/profile.sav");
    await user.opens(file);
    await page.getByLabel("Search names and values").fill("Quantity");
    await user.presses("Enter");
    await user.sees("#path", "Quantity");
    await page.getByRole("tree").focus();
    await user.presses("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Delete");
    await user.sees("#notice", "does not hold");
    assertSameBytes((await user.downloads()).bytes, file);
  },
  options,
);

onPage(
  "a save that is mostly a byte array which nothing opens says so",
  async (user) => {
    await user.opens(real("hogwarts-legacy/HogwartsLegacy_Slot.sav"));
    await user.sees("#facts", /Not understood\s*9\d% of it.* in byte arrays that nothing opened/);
  },
  options,
);
