// Uses the page on a large Satisfactory save and a Palworld world of 37 MB, and reports the longest task of its main thread
// at each step. It needs GVAS_CORPUS, and the command in GVAS or in target/debug.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onPage } from "../tests/browser.js";
import { gvas, inAFolder, real, withRealSaves } from "../tests/saves.js";

const MOST_MS = 200;
const WORLD_BYTES = 37e6;
const HOST = "00000000000000000000000000000001";
const options = { ...withRealSaves, timeout: 180_000 };

/** Runs the steps in order, and prints a row for each. The browser reports only the tasks of over 50 ms. */
async function measure(title, user, steps) {
  await user.page.evaluate(() => {
    window.longest = 0;
    const note = (list) =>
      list.getEntries().forEach(({ duration }) => (window.longest = Math.max(window.longest, duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  let worst = 0;
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    await step();
    await user.waits();
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    // A task is reported a little after it has ended.
    await user.page.waitForTimeout(300);
    await user.waits();
    const longest = await user.page.evaluate(() => [window.longest, (window.longest = 0)][0]);
    console.log(
      `| ${title} | ${name} | ${seconds} s | ${longest > 0 ? Math.round(longest) : "under 50"} ms |`,
    );
    worst = Math.max(worst, longest);
  }
  assert.ok(worst <= MOST_MS, `a task took ${worst} ms`);
}

/** `path` is that of an integer. */
function stepsOnASave(user, page, file, path) {
  const search = async (text) => {
    await page.getByRole("tab", { name: "Search" }).click();
    await page.getByLabel("Search names and values").fill(text);
    await user.presses("Enter");
  };
  return {
    open: async () => {
      await user.picks(/Choose a .sav file|Open a file/, file);
      await user.sees("#facts", "Game");
    },
    "search for a letter": () => search("e"),
    "next page": () => user.button("Next").click(),
    "go to a path": () => search(path),
    edit: async () => {
      await page.getByRole("tree").focus();
      await user.types("33");
    },
    compare: async () => {
      await page.getByRole("tab", { name: "Compare" }).click();
      await user.picks("Choose a save to compare with", file);
      await user.sees("#differences-total", /\d difference/);
    },
    "cancel the bytes": async () => {
      await page.getByRole("tab", { name: "Bytes" }).click();
      await user.button("Cancel", page.locator("#progress")).click();
    },
    "bytes, after reading both saves again": async () => {
      await user.button("Show the bytes of the selected value").click();
      await user.sees("#bytes-total", "Offsets");
    },
    download: () => user.downloads(),
  };
}

onPage(
  "the largest Satisfactory sample",
  async (user, page) => {
    const folder = join(process.env.GVAS_CORPUS, "../more-samples/satisfactory");
    const files = readdirSync(folder)
      .filter((name) => name.endsWith(".sav"))
      .map((name) => join(folder, name));
    const [largest] = files.sort((one, other) => statSync(other).size - statSync(one).size);
    await measure("Satisfactory", user, stepsOnASave(user, page, largest, "seconds_played"));
  },
  options,
);

onPage(
  "a Palworld world of 37 MB",
  (user, page) => {
    const own = `Players/${HOST}.sav`;
    const files = Object.fromEntries(
      ["Level.sav", own].map((name) => [`W/${name}`, real(`palworld/current/v1_stats/${name}`)]),
    );
    return inAFolder(files, async (path) => {
      // The world grows by copies of its map objects, and is unwrapped, so that the page holds all 37 MB as a file.
      const [level, objects] = [path("W/Level.sav"), "worldSaveData.MapObjectSaveData"];
      gvas("unwrap", level, "-o", level, "--force", "--no-backup");
      const [size, all] = [statSync(level).size, JSON.parse(gvas("get", level, objects, "--no-decode"))];
      const setObjects = (count) => {
        writeFileSync(
          path("objects.json"),
          JSON.stringify(Array.from({ length: count }, (_, at) => all[at % all.length])),
        );
        gvas(
          "set",
          level,
          objects,
          "--json-file",
          path("objects.json"),
          "--no-decode",
          "--no-backup",
          "--force",
        );
      };
      setObjects(2 * all.length);
      setObjects(Math.ceil(all.length * (1 + (WORLD_BYTES - size) / (statSync(level).size - size))));
      assert.ok(Math.abs(readFileSync(level).length / WORLD_BYTES - 1) < 0.05);

      await measure("Palworld", user, {
        "open the folder": async () => {
          await user.dropsTheFolder(path("W"));
          await user.sees("#folder", "Lexcellent");
        },
        "give an item": async () => {
          await user.button("Give").first().click();
          await user.answers({ Item: "Wood" }, "Give");
          await user.sees("#folder .account", "Wood");
        },
        "download the world": () => user.downloads(),
        ...stepsOnASave(user, page, level, "worldSaveData.GameTimeSaveData.RealDateTimeTicks"),
      });
    });
  },
  options,
);
