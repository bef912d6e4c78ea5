// Drives the reports that `cargo xtask browser` has written, by keyboard wherever a user could.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const [reports, screenshots] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});

/**
 * Opens a report without a network, and fails if it asks for anything or throws.
 * @param {string} name
 * @param {(page: Page, shoot: (name: string) => Promise<unknown>) => Promise<void>} check
 */
async function visit(name, check) {
  const context = await browser.newContext({ offline: true, viewport: { width: 1200, height: 800 } });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  const started = performance.now();
  await page.goto(pathToFileURL(`${reports}/${name}/report.html`).href);
  await page.waitForSelector(".card");
  const loaded = performance.now() - started;
  await check(page, async (picture) => screenshots && page.screenshot({ path: `${screenshots}/${picture}.png` }));
  assert.deepEqual(faults, []);
  console.log(`${name}: passed; the first cards showed after ${loaded.toFixed(0)} ms`);
  await context.close();
}

/** @type {(page: Page) => Promise<string[]>} */
const ids = (page) => page.locator(".card h2").allTextContents();

/** @type {(page: Page, text: string) => Promise<void>} */
async function search(page, text) {
  await page.keyboard.press("/");
  await page.keyboard.type(text);
  await page.keyboard.press("Tab");
}

/** @type {(page: Page) => Promise<string>} */
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

await visit("sample", async (page, shoot) => {
  await shoot("light");
  const light = await background(page);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(page), light);
  await page.getByText("Light / dark").press("Enter");
  assert.equal(await background(page), light);
  await page.getByText("Light / dark").press("Enter");

  await search(page, "lighthouse");
  assert.deepEqual(await ids(page), ["lighthouse"]);
  /** Which way the doorstep lies from the anchor, on the screen. */
  const bearing = async () => {
    const [door, anchor] = await Promise.all(["door", "anchor"].map((name) => page.locator(`.card .${name}`).boundingBox()));
    return [door.x + door.width / 2 - anchor.x - anchor.width / 2, door.y + door.height / 2 - anchor.y - anchor.height / 2].map(
      (part) => Math.round(part / 25) || 0,
    );
  };
  assert.deepEqual(await bearing(), [1, 1]);
  await page.locator(".card").press("r");
  assert.deepEqual(await bearing(), [-1, 1]);
  await page.keyboard.press("i");
  assert.equal((await bearing())[1], 0);

  await page.getByRole("searchbox").fill("");
  await shoot("dark-isometric");
  assert.ok((await page.locator("svg .electricity").count()) > 0 && (await page.locator("svg .water").count()) > 0);
  await page.getByLabel("Class").selectOption("terrain");
  assert.deepEqual(await ids(page), ["sea_stack", "willow"]);
  await page.getByRole("link", { name: "Movement zones" }).press("Enter");
  await page.getByRole("table").waitFor();
  assert.equal(await page.getByRole("row", { name: "Boat" }).locator(".yes").count(), 2);
  await shoot("zones");
});

await visit("globotech", async (page, shoot) => {
  await page.getByLabel("Show only").selectOption("gaps");
  await shoot("gaps");
  await search(page, "cahpad");
  assert.equal(await page.locator(".card dt.gap").first().textContent(), "SNOW");
  await page.getByRole("link", { name: "missing-theater-art" }).first().press("Enter");
  await page.locator(".problem").getByRole("link", { name: "CAHPAD" }).press("Enter");
  await page.waitForSelector(".card:focus");
  assert.deepEqual(await ids(page), ["CAHPAD"]);
  await page.getByRole("link", { name: "Warnings" }).press("Enter");
  await page.locator(".problem").nth(1).waitFor();
  await shoot("warnings");
});

for (const [name, id] of [["emergency", "NAAIRC"], ["many", "t9999"]]) {
  await visit(name, async (page, shoot) => {
    await shoot(name);
    const shown = await page.locator(".card").count();
    assert.ok(shown < 300, "cards are made only as they come into view");
    await page.keyboard.press("End");
    await page.locator(".card").nth(shown).waitFor();
    await search(page, id);
    assert.equal((await ids(page))[0], id);
  });
}

await visit("hostile", async (page) => {
  assert.deepEqual(await ids(page), ["</script><img src=x onerror=alert(1)>"]);
  assert.equal(await page.locator("img, main b").count(), 0);
});

await browser.close();
