// The studio in a real browser. Needs `sheetwright`, `chromium` and `pdftotext` on the path.
// With PICTURE set, it also saves a screenshot there.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

let server, browser, address;

before(async () => {
  server = spawn("sheetwright", ["studio", "--no-open", "--port", "0"]);
  address = String(await once(server.stdout, "data")).match(/http\S+/)[0];
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

after(async () => {
  await browser?.close();
  server.kill();
});

async function open(query) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(address + query);
  await settled(page);
  return page;
}

const settled = (page) => page.locator('#pages[aria-busy="false"]').waitFor();
const names = (page) => page.locator('[aria-label^="Name "]').evaluateAll((boxes) => boxes.map((box) => box.value));
const upload = (page, name, text) => page.getByLabel("Spreadsheet").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

async function downloaded(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download PDF").click()]);
  return readFileSync(await file.path());
}

const textOf = (pdf) => execFileSync("pdftotext", ["-", "-"], { input: pdf }).toString();

test("it opens on a party, and a reload keeps it", async () => {
  const page = await open("");
  const before = await names(page);
  assert.ok(before.length > 0 && (await page.getByAltText("Page 1").evaluate((img) => img.decode().then(() => img.naturalWidth))) > 0);
  await page.reload();
  await settled(page);
  assert.deepEqual(await names(page), before);
});

test("a locked character survives a reroll, and the download is what was shown", async () => {
  const page = await open("?make=characters&seed=1453&level=3");
  if (process.env.PICTURE) await page.screenshot({ path: process.env.PICTURE });
  const before = await names(page);
  await page.getByLabel("Lock 2").check();
  await page.getByLabel("Roll again").click();
  await settled(page);
  await page.getByLabel("Class 3").selectOption("scot");
  await settled(page);
  await page.getByLabel("Reroll 1").click();
  await settled(page);
  const now = await names(page);
  assert.deepEqual(now.map((name, at) => name === before[at]), [false, true, false, false, false, false]);
  assert.match(await page.locator("#command").textContent(), /^sheetwright print saved.json/);
  const text = textOf(await downloaded(page));
  assert.ok(now.every((name) => text.includes(name)));
  assert.match(text.split("\f")[2], /Scot/);
});

test("the command that is shown gives the very same PDF", async () => {
  const page = await open("?make=encounters&seed=9&terrain=marsh&night=true&paper=letter");
  const [, ...words] = (await page.locator("#command").textContent()).split(" ");
  assert.ok((await downloaded(page)).equals(execFileSync("sheetwright", [...words, "--format=pdf", "-o-"], { stdio: "pipe" })));
});

test("a bad cell is named by row and column, and a good file then prints", async () => {
  const page = await open("?make=roster&game=albion");
  await upload(page, "npcs.csv", "Name,Level\nMaud,two\n");
  await page.getByText(/npcs.csv, row 2, column `Level`/).waitFor();
  await page.getByLabel("Read Level as").fill("Rank");
  await page.keyboard.press("Enter");
  await page.getByAltText("Page 1").waitFor();
  await upload(page, "good.csv", "Name,Level\nMaud,2\n");
  await page.getByText(/roster good.csv/).waitFor();
  assert.match(textOf(await downloaded(page)), /Maud\s+Level 2/);
});

test("a name that holds a script shows as typed", async () => {
  const [page, name] = [await open("?make=characters&seed=1&count=1"), "<script>document.title = 1</script>"];
  await page.getByLabel("Name 1").fill(name);
  await page.keyboard.press("Enter");
  await page.getByText(/print saved.json/).waitFor();
  await settled(page);
  assert.deepEqual([await names(page), await page.title()], [[name], "Sheetwright"]);
  assert.ok(textOf(await downloaded(page)).replace(/\s+/g, "").includes(name.replaceAll(" ", "")));
});

test("tables can be ticked and ordered", async () => {
  const page = await open("?make=screen&tables=coins");
  await page.getByLabel("Reactions", { exact: true }).check();
  await page.getByLabel("Move Reactions earlier").click();
  await page.getByText("--tables=reactions,coins").waitFor();
});

test("a slow answer never replaces a newer one", async () => {
  const page = await open("?make=characters&seed=1&count=1");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/api/make", async (route) => {
    if (route.request().postDataJSON().options.seed === "slow") await held;
    await route.continue().catch(() => {});
  });
  for (const seed of ["slow", "quick"]) {
    await page.getByLabel("Seed").fill(seed);
    await page.keyboard.press("Enter");
  }
  await settled(page);
  release();
  await page.waitForTimeout(1000);
  assert.match(await page.locator("#command").textContent(), /quick/);
});

test("a dropped spreadsheet is printed", async () => {
  const page = await open("");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Name,Luck\nMaud,3\n"], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await page.getByText(/roster dropped.csv/).waitFor();
  assert.match(textOf(await downloaded(page)), /Maud/);
});
