/** The page that `alongside map` writes, in a browser with no editor around it and no WebGL. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { exactly } from "./support/editor";
import { SCRIPTS, write } from "./support/files";
import { launchBrowser } from "./support/host";
import { FOLDER as PICTURES } from "./support/pictures";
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
function onTheMap(
  name: string,
  body: (page: Page) => Promise<void>,
  screen: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const viewport = { width: 1200, height: 800 };
    // The camera then jumps, so a place that has been read stays true.
    const page = await browser.newPage({ viewport, reducedMotion: "reduce", ...screen });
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

/** Waits until the page has drawn what the last input asked for. */
async function nextFrame(page: Page): Promise<void> {
  await page.evaluate(
    "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
  );
}

async function goTo(page: Page, name: string): Promise<void> {
  await page.locator("#search").fill(name);
  await page.keyboard.press("Enter");
  await nextFrame(page);
}

/** Whether the selected dot is on the stage, with nothing but labels over it. */
async function isSelectedDotClear(page: Page): Promise<boolean> {
  await nextFrame(page);
  const [x, y] = await middleOf(page.locator("#ring"));
  return page.evaluate(`document.elementFromPoint(${[x, y].join()})?.tagName === "CANVAS"`);
}

const OVERLAPS = `[...document.querySelectorAll(".label")]
  .map((label) => label.getBoundingClientRect())
  .filter((a, _, all) => all.some((b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
  )).length`;

/** How many pixels of the canvas are strongly painted. */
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
  return page.locator("canvas").evaluate(count);
}

onTheMap("the project is marked among labelled regions, and the legend filters", async (page) => {
  assert.deepEqual(await page.locator("#used button").allTextContents(), ["flask", "pandas"]);
  assert.equal(await page.locator("#suggested button").count(), 10);
  await page.locator(".label.suggested").first().waitFor();
  await page.locator(".label.region").nth(15).waitFor();
  await becomes(page, OVERLAPS, 0);
  const whole = await paint(page);
  assert(whole > 10_000);

  await page.locator("#legend").getByRole("button", { name: "testing" }).click();
  await nextFrame(page);
  assert.deepEqual(await page.locator(".label.region").allTextContents(), ["testing"]);
  assert((await paint(page)) < whole / 3);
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

onTheMap("the search obeys the filters, and every match can be listed", async (page) => {
  const rows = page.locator("#results .rows button");
  const matches = async () => parseInt(await page.locator("#results h2").innerText());
  await page.locator("#search").fill("http");
  const all = await matches();
  assert(all > 130);
  assert.equal(await rows.count(), 30);
  while (await page.locator("#more").isVisible()) await page.locator("#more").click();
  assert.equal(new Set(await rows.locator("b").allTextContents()).size, all);
  assert((await rows.locator("b.dead").count()) > 0);

  await page.getByLabel("Retired or dormant").uncheck();
  const active = await matches();
  while (await page.locator("#more").isVisible()) await page.locator("#more").click();
  assert.equal(await rows.locator("b.dead").count(), 0);
  assert.equal(await rows.count(), active);

  await page.locator("#legend").getByRole("button", { name: "testing" }).click();
  const testing = await matches();
  assert(0 < testing && testing < active && active < all);
  await rows.last().click();
  assert.match(await page.locator("#details .quiet").first().innerText(), /^testing/);

  await page.getByText(`Clear the filters for ${String(all - testing)} more matches`).click();
  assert.equal(await matches(), all);
  assert(await page.getByLabel("Retired or dormant").isChecked());
  assert(await page.locator("#unfilter").isHidden());
});

onTheMap("the details never cover their dot, whatever the pane's size", async (page) => {
  for (const [width, height] of [
    [1200, 800],
    [800, 400],
    [600, 700],
    [340, 600],
  ] as const) {
    await page.setViewportSize({ width, height });
    await goTo(page, "flask");
    assert(await isSelectedDotClear(page), `after a search at ${String(width)}`);

    // Drag the dot to where the details will open, and click it there.
    const [x, y] = await middleOf(page.locator("#ring"));
    const target = await middleOf(page.locator("#details"));
    await page.keyboard.press("Escape");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(...target, { steps: 2 });
    await page.mouse.up();
    await nextFrame(page);
    await page.mouse.click(...target);
    assert.equal(await page.locator("#details h3").innerText(), "flask");
    assert(await isSelectedDotClear(page), `after a click at ${String(width)}`);
  }
});

onTheMap(
  "fingers tap and pinch, and the canvas has the screen's resolution",
  async (page) => {
    const box = await page.locator("canvas").boundingBox();
    assert(box);
    assert.equal(await page.locator("canvas").getAttribute("width"), String(2 * box.width));
    await page.touchscreen.tap(...(await middleOf(label(page, "pandas"))));
    const [x, y] = await middleOf(page.locator("#ring"));

    // Pinching to twice the spread, about a point 50 pixels away, moves the dot 50 further.
    const session = await page.context().newCDPSession(page);
    const fingers = (spread: number) => [-spread, spread].map((dy) => ({ x: x + 50, y: y + dy }));
    await session.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: fingers(40),
    });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await nextFrame(page);
    const [left, top] = await middleOf(page.locator("#ring"));
    assert(Math.hypot(left - (x - 50), top - y) < 3);
    assert.equal(await page.locator("#details h3").innerText(), "pandas");
  },
  { hasTouch: true, deviceScaleFactor: 2 },
);

if (process.env.SCREENSHOTS) {
  test("the manual's picture", async () => {
    const example = path.join(home, "example.html");
    const env = { ...process.env, ALONGSIDE_HOME: path.join(home, "empty") };
    execFileSync(`${SCRIPTS}/alongside`, ["map", "../examples/churn", "--out", example], { env });
    for (const [colorScheme, name] of [
      ["dark", "map.png"],
      ["light", "map-light.png"],
    ] as const) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, colorScheme });
      await page.goto(pathToFileURL(example).href);
      await label(page, "pandas").waitFor();
      await page.screenshot({ path: path.join(PICTURES, name) });
    }
  });
}
