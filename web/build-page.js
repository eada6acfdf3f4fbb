// Builds the page of a crate into its dist/. The worker and the library are put inside app.js, so the page never has to fetch them.
// It serves this folder, and each crate that `gvas new --page` makes.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
// The usual 1 MiB is too little for the deepest save.
const STACK = `-Clink-arg=-zstack-size=${16 << 20}`;

/** @param {string} path */
function ours(path) {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** @param {string[]} words */
function cargo(...words) {
  execFileSync("cargo", words, { stdio: "inherit" });
}

/**
 * Works in the current folder, and writes only into its target/ and dist/.
 *
 * @param {typeof import("esbuild").build} build The bundler, which the caller has installed.
 * @param {string} library The name of the crate's library.
 * @param {string[]} choices What to tell Cargo, such as the features.
 */
export async function buildPage(build, library, choices) {
  const module = ["--lib", "--crate-type=cdylib", "--release", `--target=${TARGET}`];
  cargo("rustc", "--target-dir=target", ...module, ...choices, "--", STACK);
  const bindgen = ["--locked", `--manifest-path=${ours("Cargo.toml")}`, "--package=gvas-bindgen"];
  cargo(
    "run",
    "--target-dir=target",
    ...bindgen,
    `target/${TARGET}/release/${library}.wasm`,
    "target/bindings",
  );

  /** @type {import("esbuild").Plugin} */
  const bindings = {
    name: "bindings",
    setup(bundler) {
      bundler.onResolve({ filter: /target\/bindings\// }, ({ path }) => ({
        path: resolve("target/bindings", basename(path)),
      }));
    },
  };
  /** @satisfies {import("esbuild").BuildOptions} */
  const options = { bundle: true, minify: true, target: "es2023" };
  const worker = await build({
    ...options,
    entryPoints: [ours("src/worker.ts")],
    loader: { ".wasm": "binary" },
    plugins: [bindings],
    write: false,
  });

  rmSync("dist", { recursive: true, force: true });
  cpSync(ours("public"), "dist", { recursive: true });
  await build({
    ...options,
    entryPoints: [ours("src/main.ts")],
    outfile: "dist/app.js",
    define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) },
  });
}
