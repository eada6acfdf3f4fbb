// The built page in a browser, and what a user does with it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const IS_FIREFOX = process.env.GVAS_BROWSER === "firefox";
const DIST = process.env.GVAS_PAGE ?? join(import.meta.dirname, "../dist");
/** The options of a test that needs a double click or a dark system, which Playwright cannot give Firefox. */
export const inChromium = { skip: IS_FIREFOX && "Playwright cannot do this in Firefox" };
const DOWNLOADS = mkdtempSync(join(tmpdir(), "gvas-downloads-"));
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const server = createServer(({ url }, response) => {
  const name = readdirSync(DIST).find((name) => url === `/${name}`);
  response.writeHead(name ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "text/plain" });
  response.end(name && readFileSync(join(DIST, name)));
}).listen(0, "127.0.0.1");
await once(server, "listening");

function onThePath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

// From 1.65 on, Playwright sends a command that Firefox 153 ESR lacks, so `package.json` has an earlier one.
function launch() {
  if (IS_FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      downloadsPath: DOWNLOADS,
      executablePath: onThePath("firefox", "firefox-esr"),
    });
  const executablePath = process.env.CHROMIUM ?? onThePath("chromium", "google-chrome");
  // On Windows and macOS, no browser is on the PATH, but Playwright knows where Chrome is installed.
  return chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
}

const browser = await launch();

after(async () => {
  await browser.close();
  server.close();
  rmSync(DOWNLOADS, { recursive: true, force: true });
});

/** Playwright is not told of Firefox's downloads, so their folder is watched. A file is empty until it is whole. */
async function nextFileInTheDownloads() {
  for (let tries = 0; tries < 400; tries++) {
    const [name, unfinished] = readdirSync(DOWNLOADS);
    if (name && !unfinished && !name.endsWith(".part") && statSync(join(DOWNLOADS, name)).size > 0) {
      const bytes = readFileSync(join(DOWNLOADS, name));
      rmSync(join(DOWNLOADS, name));
      return { name, bytes };
    }
    await setTimeout(50);
  }
  assert.fail("nothing was downloaded");
}

class User {
  constructor(page) {
    this.page = page;
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  row(label) {
    return this.page
      .getByRole("treeitem")
      .filter({ has: this.page.locator(".label").getByText(label, { exact: true }) });
  }

  get selected() {
    return this.page.getByRole("treeitem", { selected: true });
  }

  /** Waits until an element has this text in it. */
  async sees(where, text) {
    const element = typeof where === "string" ? this.page.locator(where) : where;
    await element
      .filter({ hasText: text })
      .waitFor()
      .catch(async (error) => {
        assert.fail(
          `expected ${text} in ${JSON.stringify(await element.allTextContents())}: ${error.message}`,
        );
      });
  }

  /** Waits until the worker has nothing to do, and the page has heard of any dialog that was closed. */
  async waits() {
    await this.page.locator("body:not(.is-busy, :has(dialog:not([open])))").waitFor();
  }

  async presses(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.waits();
    }
  }

  /** Clicks a button that asks for a file or a folder, and gives it one. */
  async picks(label, files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: label }).click();
    await (await chooser).setFiles(files);
  }

  async chooses(buffer, name = "Slot.sav", label = /Choose a .sav file|Open another$/) {
    const file = { name, mimeType: "application/octet-stream", buffer };
    // Playwright is told only of the first time that Firefox asks for a file.
    const picker = name.endsWith(".usmap") ? "#mappings-picker" : "#open-picker";
    await (IS_FIREFOX ? this.page.setInputFiles(picker, file) : this.picks(label, file));
  }

  /** Gives a picker the files of a folder, as a browser does. Playwright cannot choose a folder in Firefox. */
  async picksTheFolder(picker, path) {
    const names = readdirSync(path, { recursive: true }).filter((name) =>
      statSync(join(path, name)).isFile(),
    );
    const files = names.map((name) => [
      `${basename(path)}/${name}`,
      readFileSync(join(path, name)).toString("base64"),
    ]);
    await this.page.locator(picker).evaluate((input, files) => {
      const fileOf = ([path, base64]) => {
        const file = new File(
          [Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))],
          path.split("/").at(-1),
        );
        return Object.defineProperty(file, "webkitRelativePath", { value: path });
      };
      Object.defineProperty(input, "files", { value: files.map(fileOf), configurable: true });
      input.dispatchEvent(new Event("change"));
    }, files);
  }

  async picksTheSource(path) {
    await (IS_FIREFOX
      ? this.picksTheFolder("#source-picker", path)
      : this.picks("Copy a player from another world", path));
  }

  /** Only Chromium lets a test drop what is on the disk. */
  async dropsTheFolder(path) {
    if (IS_FIREFOX) return this.picksTheFolder("#folder-picker", path);
    const input = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await input.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }

  /** Fills the inputs of the dialog by their labels, and agrees. */
  async answers(texts, agree) {
    const dialog = this.page.getByRole("dialog");
    for (const [label, text] of Object.entries(texts))
      await dialog.getByLabel(label, { exact: true }).fill(text);
    await this.button(agree, dialog).click();
    await this.waits();
  }

  /** What the input with this label suggests. */
  suggestions(label) {
    return this.page
      .getByLabel(label, { exact: true })
      .evaluate((input) => [...(input.list?.options ?? [])].map(({ value }) => value));
  }

  isAskedBeforeLeaving() {
    return this.page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  async opens(buffer, name = "Slot.sav") {
    await this.chooses(buffer, name);
    await this.sees("#file-name", name);
    await this.waits();
  }

  async drops(buffer, name) {
    const dataTransfer = await this.page.evaluateHandle(
      ([base64, name]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        return transfer;
      },
      [buffer.toString("base64"), name],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Searches, and goes to the match that has this path. */
  async finds(text, path) {
    await this.page.getByRole("tab", { name: "Search" }).click();
    await this.page.getByLabel("Search names and values").fill(text);
    await this.page.locator("#search-list").getByText(path, { exact: true }).click();
    await this.sees("#path", path);
    await this.waits();
  }

  /** Edits the selected row. */
  async types(text) {
    await this.presses("Enter");
    await this.page.locator(".field input").fill(text);
    await this.presses("Enter");
  }

  /** Gives the file, and all that was said before it came. */
  async downloads() {
    await this.waits();
    await this.button("Download", this.page.getByRole("banner")).click();
    const dialog = this.page.getByRole("dialog");
    const said = await dialog.textContent();
    const file = this.nextDownload();
    await dialog.getByRole("button", { name: /^Download/ }).click();
    const downloaded = await file;
    await this.waits();
    return { ...downloaded, said };
  }

  async nextDownload() {
    if (IS_FIREFOX) return nextFileInTheDownloads();
    const download = await this.page.waitForEvent("download");
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}

/** A test on a page of its own. It also fails if the page makes a request once it has loaded, or has an error. */
export function onPage(name, run, options = {}) {
  test(name, { skip: options.skip }, async () => {
    const context = await browser.newContext({
      colorScheme: options.colorScheme,
      viewport: options.viewport,
    });
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(options.timeout ?? 20_000);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
      await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
      context.on("request", (request) => request.url().startsWith("blob:") || faults.push(request.url()));
      await run(new User(page), page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** A failed comparison of two large files would print both. */
export function assertSameBytes(actual, expected) {
  assert.ok(actual.equals(expected), `${actual.length} bytes differ from the expected ${expected.length}`);
}
