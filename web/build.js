// Builds the page with the built-in packs into dist/.

import { build } from "esbuild";
import { buildPage } from "./build-page.js";

// Any arguments go to Cargo, as in `npm run build -- --no-default-features`.
const choices = ["--locked", "--package=gvas-wasm", "--features=built-in", ...process.argv.slice(2)];
await buildPage(build, "gvas_wasm", choices);
