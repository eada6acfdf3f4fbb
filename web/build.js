// Builds the page into dist/. The worker and the library are put inside app.js, so the page never has to fetch them.

import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

/** @param {string[]} words */
function cargo(...words) {
  execFileSync("cargo", words, { stdio: "inherit" });
}

const TARGET = "wasm32-unknown-unknown";
// The usual 1 MiB is too little for the deepest save.
const STACK = `-Clink-arg=-zstack-size=${16 << 20}`;
const COMMON = ["--locked", "--target-dir=target"];

// Any arguments go to Cargo, as in `npm run build -- --no-default-features`.
const library = ["--release", "--package=gvas-wasm", `--target=${TARGET}`, ...process.argv.slice(2)];
cargo("rustc", ...COMMON, ...library, "--", STACK);
cargo(
  "run",
  ...COMMON,
  "--package=gvas-bindgen",
  `target/${TARGET}/release/gvas_wasm.wasm`,
  "target/bindings",
);

/** @satisfies {import("esbuild").BuildOptions} */
const options = { bundle: true, minify: true, target: "es2023" };
const worker = await build({
  ...options,
  entryPoints: ["src/worker.ts"],
  loader: { ".wasm": "binary" },
  write: false,
});

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
await build({
  ...options,
  entryPoints: ["src/main.ts"],
  outfile: "dist/app.js",
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) },
});
