// The page of a crate that `gvas new` has made for the example game. `.ci/ship` runs this in that crate.

import { readFileSync, writeFileSync } from "node:fs";
import { onPage } from "./browser.js";

onPage("a field of the crate's own pack is edited", async (user) => {
  await user.opens(readFileSync("saves/Slot1.sav"));
  await user.finds("rye", 'Plots["7"].kind');
  await user.types("barley");
  writeFileSync("from-the-page.sav", (await user.downloads()).bytes);
});
