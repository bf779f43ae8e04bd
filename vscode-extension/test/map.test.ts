/** The page that `alongside map` writes, in a browser with no editor around it and no WebGL. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";
import { exactly } from "./support/editor";
import { SCRIPTS, write } from "./support/files";
import { launchBrowser } from "./support/host";
import { eventually, PATIENCE_MS } from "./support/waiting";

const FOLDER = '<img src=x onerror=alert(1)>"&amp;';
const home = mkdtempSync(path.join(tmpdir(), "alongside-map-"));
const file = path.join(home, "map.html");
let browser: Browser;
/** The name and the description of a private library. */
let markup: string;

before(async () => {
  const env = { ...process.env, ALONGSIDE_HOME: home };
  const options = { cwd: "../tests", env, encoding: "utf8" } as const;
  markup = execFileSync(`${SCRIPTS}/python`, ["-m", "support.hostile_pack"], options);
  write(path.join(home, FOLDER), { "requirements.txt": "flask\npandas\n" });
  execFileSync(`${SCRIPTS}/alongside`, ["map", FOLDER, "--out", file], { cwd: home, env });
  browser = await launchBrowser();
});

after(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

/** A test that also fails on any error, dialog, broken policy or request. */
function onTheMap(name: string, body: (page: Page) => Promise<void>): void {
  test(name, async () => {
    const viewport = { width: 1200, height: 800 };
    // The camera then jumps, so a place that has been read stays true.
    const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
    const [address, troubles] = [pathToFileURL(file).href, [] as string[]];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on("request", (request) => request.url() === address || troubles.push(request.url()));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    try {
      await page.goto(address);
      await label(page, "flask").waitFor();
      await body(page);
      assert.deepEqual(troubles, []);
    } finally {
      await page.close();
    }
  });
}

function label(page: Page, name: string): Locator {
  return page.locator(".label.name", { hasText: exactly(name) });
}

async function middleOf(locator: Locator): Promise<[number, number]> {
  const box = await locator.boundingBox();
  assert(box);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Waits until `expression`, evaluated in the page, has the `expected` value. */
async function becomes(page: Page, expression: string, expected: unknown): Promise<void> {
  await eventually(expression, async () => {
    assert.deepEqual(await page.evaluate(expression), expected);
  });
}

const OVERLAPS = `[...document.querySelectorAll(".label")]
  .map((label) => label.getBoundingClientRect())
  .filter((a, _, all) => all.some((b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
  )).length`;

/** How many pixels of the lesser libraries' canvas are strongly painted. */
async function paint(page: Page): Promise<number> {
  interface Canvas {
    width: number;
    height: number;
    getContext(kind: "2d"): { getImageData(...box: number[]): { data: Uint8Array } };
  }
  const count = (element: unknown) => {
    const canvas = element as Canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 3 && value > 128).length;
  };
  return page.locator("#back canvas").first().evaluate(count);
}

onTheMap("the project is marked among labelled regions, and the legend filters", async (page) => {
  assert.deepEqual(await page.locator("#used button").allTextContents(), ["flask", "pandas"]);
  assert.equal(await page.locator("#suggested button").count(), 10);
  await page.locator(".label.suggested").first().waitFor();
  await page.locator(".label.region").nth(15).waitFor();
  await becomes(page, OVERLAPS, 0);
  const whole = await eventually("the dots", async () => {
    const pixels = await paint(page);
    assert(pixels > 10_000);
    return pixels;
  });

  await page.locator("#legend").getByRole("button", { name: "testing" }).click();
  assert.deepEqual(await page.locator(".label.region").allTextContents(), ["testing"]);
  await eventually("fewer dots", async () => {
    assert((await paint(page)) < whole / 3);
  });
  await page.getByRole("button", { name: "Show all" }).click();
  await page.locator(".label.region").nth(15).waitFor();
});

onTheMap("the pointer drags, zooms, and shows details", async (page) => {
  const [x, y] = await middleOf(label(page, "flask"));
  await page.mouse.move(x, y);
  await page.locator("#tooltip", { hasText: /flask.*In use here/ }).waitFor();
  await page.mouse.click(x, y);
  await page.locator('#details a[href="https://github.com/pallets/flask"]').waitFor();
  const [ringX, ringY] = await middleOf(page.locator("#ring"));

  await page.mouse.move(700, 400);
  await page.mouse.down();
  // A hand often rests a moment before it drags.
  await page.waitForTimeout(400);
  await page.mouse.move(660, 420, { steps: 2 });
  await page.mouse.up();
  await eventually("the drag", async () => {
    const [left, top] = await middleOf(page.locator("#ring"));
    assert(Math.hypot(left - ringX + 40, top - ringY - 20) < 3);
  });

  await page.keyboard.press("Escape");
  await page.mouse.move(ringX - 40, ringY + 20);
  for (let notch = 0; notch < 7; notch++) await page.mouse.wheel(0, -100);
  await page.locator(".label.topic").first().waitFor();
  await becomes(page, OVERLAPS, 0);
});

onTheMap("the keyboard searches and moves, and a dead library says so", async (page) => {
  await page.keyboard.press("/");
  await page.keyboard.insertText("nose");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("#details .warning", { hasText: /retired|dormant/ }).waitFor();
  await page.locator(".label.dead", { hasText: exactly("nose") }).waitFor();

  const isRingAt = (x: number) =>
    eventually("the camera", async () => {
      assert(Math.abs((await middleOf(page.locator("#ring")))[0] - x) < 3);
    });
  const [middle] = await middleOf(page.locator("main"));
  await isRingAt(middle);
  await page.locator("main").press("ArrowRight");
  await isRingAt(middle - 120);

  await page.locator("#search").fill("xqzv wrrkt");
  await page.getByText("Nothing found").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#details").waitFor({ state: "hidden" });
  await page.locator("main").press("0");
  await page.locator(".label.region").nth(15).waitFor();
});

onTheMap("names stay text, and the editor's theme outranks the system's", async (page) => {
  assert.equal(await page.locator("#used h2").textContent(), `In ${FOLDER}`);
  await page.locator("#search").fill("onerror");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("#details h3").textContent(), markup);
  assert.equal(await page.locator("#details .gist").textContent(), markup);
  await page.locator(".label").getByText(markup).waitFor();
  assert.equal(await page.locator("img").count(), 0);

  const scheme = "getComputedStyle(document.body).colorScheme";
  await becomes(page, scheme, "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await becomes(page, scheme, "dark");
  await page.evaluate(
    'document.body.className = "vscode-high-contrast vscode-high-contrast-light"',
  );
  await becomes(page, scheme, "light");
});
